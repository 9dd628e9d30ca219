#pragma once

#include "core/table/arrange.hpp"

namespace dpca {

/// The rows that are items: not a read counter's summaries, nor MaxQuant's decoys and contaminants.
Indices rowsToKeep(const Table& table, const Names& names, Messages& notes);

/// Tells repeated names apart, names the nameless, and reports both and what Excel made dates of.
Items nameItems(Names names, Messages& notes);

/// Whether nameItems made this name up, from a row's number or by numbering a repeat.
bool isNumberedName(std::string_view name);

}  // namespace dpca
