#pragma once

#include "core/base/blocks.hpp"
#include "core/prepare/batch_model.hpp"

namespace dpca {

/// ComBat with parametric priors (Johnson, Li and Rabinovic 2007). Says in `notes` what it did with
/// items and batches that the method has no answer for.
Blocks combat(const Blocks& data, std::shared_ptr<const BatchModel> model, bool meanOnly, Messages& notes);

}  // namespace dpca
