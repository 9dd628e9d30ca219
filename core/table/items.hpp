#pragma once

#include "core/table/arrange.hpp"

namespace dpca {

/// The rows that are items: not a read counter's summaries, nor MaxQuant's decoys and contaminants.
Indices rowsToKeep(const Table& table, const Names& names, Names& notes);

/// Tells repeated names apart, names the nameless, and reports both and what Excel made dates of.
Items nameItems(Names names, Names& notes);

}  // namespace dpca
