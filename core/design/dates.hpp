#pragma once

#include "core/base/types.hpp"

namespace dpca {

/// If every cell that is not empty is a date, each as yyyy-mm-dd, so that spellings of one day are
/// one level and days sort in time. Throws if that hangs on whether the day or the month is first.
std::optional<Names> canonicalDates(const std::string& column, const Names& cells);

}  // namespace dpca
