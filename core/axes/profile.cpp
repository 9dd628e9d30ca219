#include "core/axes/profile.hpp"

#include "core/base/summaries.hpp"

namespace dpca {

Profiles itemProfiles(const Study& study, const Indices& items, const Column* group) {
  Profiles profiles{.values = toMatrix(gatherItems(study.values, items))};
  const auto groups = group != nullptr ? members(group->codes, std::ssize(group->levels)) : std::vector<Indices>{};
  profiles.means.resize(profiles.values.rows(), std::ssize(groups));
  for (Index g = 0; g < std::ssize(groups); ++g) profiles.means.col(g) = rowMeans(profiles.values, groups[g]);
  return profiles;
}

}  // namespace dpca
