#pragma once

#include "core/design/column.hpp"

namespace dpca {

/// What to analyse when the user has not said.
struct Defaults {
  Names factors;
  std::optional<std::string> group, batch, subject;
};

Defaults chooseDefaults(const std::vector<Column>& columns);

/// The biology that a correction for one batch column has to respect.
struct Protection {
  Names studied;  ///< It must not be inseparable from the batch.
  Names keep;     ///< The groups, and the rest of it that can be modelled beside the batch.
};

Protection chooseProtection(const std::vector<Column>& columns, const Column* group, const Column& batch);

/// The one level that is plainly named as a control, if there is one.
std::optional<std::string> controlLevel(const Column& column);

}  // namespace dpca
