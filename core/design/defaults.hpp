#pragma once

#include "core/design/column.hpp"

namespace dpca {

/// What to analyse when the user has not said.
struct Defaults {
  Names factors;
  Names keep;  ///< The group, and the other biology that a correction can tell from the batch.
  std::optional<std::string> group, batch, subject;
};

Defaults chooseDefaults(const std::vector<Column>& columns);

/// The one level that is plainly named as a control, if there is one.
std::optional<std::string> controlLevel(const Column& column);

}  // namespace dpca
