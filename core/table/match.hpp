#pragma once

// Matching the expression file's sample names to a column of the sheet.
#include "core/table/sheet.hpp"

namespace dpca {

struct Match {
  Index column = kNone;  ///< The sheet's key column.
  Indices rows;          ///< Per name: its row in the sheet, or kNone.
  Index count = 0;
  Names allowances;  ///< What had to be ignored for the names to match.
  /// Another column that matches as many names, but differently.
  Index rival = kNone;
};

/// The column that matches most names one to one; `key` names it instead. Row numbers are never
/// chosen, unless the column is headed `trusted` or as samples are: that would join by position.
Match matchSheet(const Names& names, const Sheet& sheet, const std::optional<std::string>& key,
                 std::string_view trusted = {});

/// The candidate that is a slip of the keyboard away from `name`, if any.
std::optional<std::string> nearMatch(std::string_view name, const Names& candidates);

/// Whether the cells count up from 0 or 1.
bool isRowNumbers(const Names& cells);

}  // namespace dpca
