#pragma once

#include "core/base/message.hpp"

namespace dpca {

/// An identifier, such as a sample's name, takes no part in analyses unless it is asked for.
BOOST_DEFINE_ENUM_CLASS(ColumnType, factor, covariate, identifier)

/// A column of the sheet. Any column can serve as a factor, and a numeric one as a covariate.
struct Column {
  std::string name;
  ColumnType type = ColumnType::factor;
  Names levels;            ///< In natural order; each has a sample.
  Codes codes;             ///< Per sample.
  Vector numbers;          ///< Per sample; empty unless every level is a number, or a date, which is in years.
  bool ordered = false;    ///< The levels are quantities, as times and doses are.
  bool technical = false;  ///< The heading speaks of processing, not of biology.
  bool marked = false;     ///< Made by picking samples, perhaps from a plot of these very data.
};

/// Merges spellings of one level, reports that in `notes`, and guesses the type.
Column makeColumn(const std::string& name, const Names& cells, Messages& notes);
/// The column for some samples, without the levels that they lack.
Column subset(const Column& column, const Indices& samples);
void setType(Column& column, ColumnType type);

Index knownValues(const Column& column);
/// Whether none of its numbers has a fraction.
bool hasWholeNumbers(const Column& column);
/// Whether a column is a factor or covariate with more than one value.
bool varies(const Column& column);
/// The one level that is plainly named as a control, if there is one.
std::optional<std::string> controlLevel(const Column& column);

/// As columnIndex, but kNone if there is none.
Index findColumn(const std::vector<Column>& columns, std::string_view name);
// These look a name up, in any letter case, and list the choices if there is none.
Index columnIndex(const std::vector<Column>& columns, std::string_view name);
const Column& columnNamed(const std::vector<Column>& columns, std::string_view name);
Index levelIndex(const Column& column, std::string_view name);

Index levelCount(const Codes& codes);
/// Per level: its samples.
std::vector<Indices> members(const Codes& codes, Index levels);
/// Levels renumbered in order of first appearance, so that equal partitions have equal codes.
Codes renumbered(const Codes& codes);
/// The same, with a level of its own for each sample that has none.
Codes withOwnLevels(Codes codes);
/// A level for each pair of levels that occurs, renumbered.
Codes crossed(const Codes& a, const Codes& b);

}  // namespace dpca
