// What the first rows say about a table's columns and numbers.
#pragma once

#include "core/base/numbers.hpp"
#include "core/table/rows.hpp"

namespace dpca {

/// Whether a column starts as numbers. If not, its `fault` gets the message for using it as a sample.
bool startsNumeric(const Head& head, std::string_view file, Index j, TableColumn& column);

/// Moves the rows right below the header that describe the samples to the sample rows: rows of
/// words, such as MetaboAnalyst's "Label", and rows that are named as a sheet's columns are.
void takeSampleRows(Head& head, bool manyItems);

/// Notes what it finds in `table`. Throws if the decimal mark is in doubt.
RowSyntax chooseSyntax(const Head& head, Table& table, Decimal decimal);

}  // namespace dpca
