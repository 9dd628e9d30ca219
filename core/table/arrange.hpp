#pragma once

// Which parts of a table are samples, items and annotations.
#include "core/base/blocks.hpp"
#include "core/table/sheet.hpp"
#include "core/table/table.hpp"

namespace dpca {

struct Items {
  Names names;  ///< All different.
  /// Per item, its name as typed; empty unless names repeat, as they do in probe-level data.
  Names genes;
  std::vector<TextColumn> annotations;
};

/// What the file's form says about its values.
struct Origin {
  bool samplesInRows = false;
  bool proteomics = false;
  bool probeLevel = false;
};

/// The names that could be samples, and where each is: a column's index, or a row's.
struct Candidates {
  Names names;
  Indices positions;
};

struct Arranged {
  Blocks values;
  Items items;
  std::vector<TextColumn> design;  ///< What the table itself says about the samples.
  Origin origin;
  Names notes;
};

/// With a sheet to confirm them, even unlikely columns are candidates.
Candidates columnCandidates(const Table& table, bool withSheet);
Candidates rowCandidates(const Table& table);
/// Whether an unmatched column is plainly no sample.
bool isAnnotation(const Table& table, Index column);
/// The guess for a table without a sheet.
bool seemsSamplesInRows(const Table& table);

Arranged arrangeColumns(const Table& table, const Indices& samples);
Arranged arrangeRows(const Table& table, const Indices& samples);

}  // namespace dpca
