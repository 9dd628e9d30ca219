#pragma once

#include "core/axes/anova.hpp"

namespace dpca {

/// One assignment of samples to groups, cut into folds.
struct Labelling {
  Codes groups;  ///< kNone for a sample that takes no part.
  Index groupCount = 0;
  std::vector<Indices> units;
};

/// The held-out balanced accuracy of the nearest centroid. A centroid's squared length is taken
/// from inner products between different units only, so its own noise does not push it away.
/// `data` is centred, and may have gaps. With `test`, each fold chooses its own items.
double heldOutAccuracy(const Blocks& data, const Labelling& labels, const ItemTest* test);

}  // namespace dpca
