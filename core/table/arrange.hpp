#pragma once

// A table, taken apart into values, items and what it says about the samples.
#include "core/base/blocks.hpp"
#include "core/table/layout.hpp"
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

struct Arranged {
  Blocks values;
  Items items;
  std::vector<TextColumn> design;  ///< What the table itself says about the samples.
  Origin origin;
  Messages notes;
};

Arranged arrangeColumns(const Table& table, const Indices& samples);
Arranged arrangeRows(const Table& table, const Indices& samples);

}  // namespace dpca
