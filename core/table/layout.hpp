// Which columns of a table are names and annotations, and which side holds the samples.
#pragma once

#include "core/table/table.hpp"

namespace dpca {

/// The names that could be samples, and where each is: a column's index, or a row's.
struct Candidates {
  Names names;
  Indices positions;
};

/// With a sheet to confirm them, even unlikely columns are candidates.
Candidates columnCandidates(const Table& table, bool withSheet);
Candidates rowCandidates(const Table& table);
/// Whether an unmatched column is plainly no sample.
bool isAnnotation(const Table& table, Index column);
/// The guess for a table without a sheet.
bool seemsSamplesInRows(const Table& table);

/// Whether the first column holds measurements, and so not the rows' names.
bool startsWithValues(const Table& table);
/// The first column of distinct text after the table's first, preferring one that is headed as names are; or kNone.
Index laterNames(const Table& table);
/// The column of names, or kNone: the first, unless that holds values, groups, chromosomes or row numbers.
Index nameColumn(const Table& table);

/// A column as text, even if it was read as numbers.
Names cellsOf(const Table& table, Index column);
/// The same, refusing what is not UTF-8.
Names namesIn(const Table& table, Index column);

}  // namespace dpca
