#pragma once

#include "core/base/types.hpp"

namespace dpca {

/// If every cell that is not empty is a date, each as yyyy-mm-dd, so that spellings of one day are
/// one level and days sort in time. Throws if that hangs on whether the day or the month is first.
std::optional<Names> canonicalDates(const std::string& column, const Names& cells);

/// Such a date in years: 2024.5 is about the first of July. Missing for an empty text.
double inYears(const std::string& date);

}  // namespace dpca
