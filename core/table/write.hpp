#pragma once

// Tab-delimited text that a spreadsheet opens safely.
#include "core/table/study.hpp"

namespace dpca {

/// Text that stays text: an apostrophe goes before what would start a formula, and a cell that
/// holds a separator or a quote is quoted.
std::string safeCell(std::string_view text);

/// The study's values come in this many parts, of a few megabytes each. The first has the header.
Index matrixParts(const Study& study);
std::string writeMatrix(const Study& study, Index part);

}  // namespace dpca
