#pragma once

// What the user changes about the sheet's columns, in the order in which it is applied.
#include "core/design/column.hpp"

namespace dpca {

/// Gives some samples a level in a column that the sheet lacks. The others are "other".
struct Mark {
  std::string column, level;
  Names samples;
};

/// Two levels with one name become one.
struct Renaming {
  std::string column, level, to;
};

struct SomeLevels {
  std::string column;
  Names levels;
};

struct TypeChoice {
  std::string column;
  ColumnType type = ColumnType::factor;
};

struct TechnicalChoice {
  std::string column;
  bool technical = true;
};

struct Edits {
  std::vector<Mark> marks;
  std::vector<Renaming> renamings;
  std::vector<SomeLevels> orders;  ///< These levels come first, in this order.
  std::vector<TypeChoice> types;
  std::vector<TechnicalChoice> technical;
  std::vector<SomeLevels> only;  ///< Samples with other levels are left out.
};

/// Changes the columns, and returns the samples that stay. Throws if a name is unknown.
Indices applyEdits(std::vector<Column>& columns, const Names& samples, const Edits& edits);

}  // namespace dpca
