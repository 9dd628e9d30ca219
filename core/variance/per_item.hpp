#pragma once

#include "core/base/blocks.hpp"
#include "core/base/job.hpp"
#include "core/design/model.hpp"

namespace dpca {

/// The shares of each item's own variance.
struct ItemComponents {
  Matrix shares;     ///< items x Model::shareNames; missing for an item that cannot be fitted.
  Matrix quantiles;  ///< 5 x shares, as boxQuantiles.
  Index unfitted = 0, unconverged = 0;
};

/// An item's missing samples are left out of its fit.
Job<ItemComponents> itemComponents(const Blocks& data, const Model& model);

}  // namespace dpca
