#pragma once

#include "core/axes/anova.hpp"

namespace dpca {

/// One assignment of samples to groups, cut into folds.
struct Labelling {
  Codes groups;  ///< kNone for a sample that takes no part.
  Index groupCount = 0;
  std::vector<Indices> units;
};

/// Means over the groups.
struct Performance {
  double accuracy = kMissing;
  double margin = kMissing;  ///< The squared distance to the nearest other centroid, less that to a sample's own.
};

/// How well the nearest centroid places held-out samples. A centroid's squared length is taken
/// from inner products between different units only, so its own noise does not push it away.
/// `data` is centred, and may have gaps. With `test`, each fold chooses its own items.
Performance classifyHeldOut(const Blocks& data, const Labelling& labels, const ItemTest* test);

}  // namespace dpca
