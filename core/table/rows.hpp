#pragma once

// The reader's inner loop: a run of records to a block of values.
#include "core/table/table.hpp"

namespace dpca {

struct RowSyntax {
  char delimiter, decimalMark;
  bool grouped;
};

struct ParsedRows {
  Matrix values;
  /// By column; only those that have text, a fault or an infinite value.
  std::map<Index, TableColumn> columns;
};

ParsedRows parseRows(std::span<const Record> records, const Table& table, const Names& header, RowSyntax syntax);

}  // namespace dpca
