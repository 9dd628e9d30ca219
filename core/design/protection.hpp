#pragma once

#include "core/design/roles.hpp"

namespace dpca {

/// The biology that a correction for one batch column has to respect.
struct Protection {
  Names studied;  ///< It must not be inseparable from the batch.
  Names keep;     ///< The groups, and the rest of it that can be modelled beside the batch.
};

Protection chooseProtection(const std::vector<Column>& columns, const Design& design,
                            const std::optional<std::string>& group, const Column& batch);

}  // namespace dpca
