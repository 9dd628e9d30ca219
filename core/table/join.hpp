#pragma once

#include "core/design/edits.hpp"
#include "core/table/study.hpp"

namespace dpca {

BOOST_DEFINE_ENUM_CLASS(SamplesIn, automatic, columns, rows)

struct JoinOptions {
  SamplesIn samplesIn = SamplesIn::automatic;
  std::optional<std::string> key;  ///< The sheet's column of sample names.
  Names exclude;                   ///< Samples to leave out.
  Edits edits;
};

/// Joins a table to its sheet by sample name. Without a sheet, the table's own design is used, if
/// it has one. Samples keep the table's order.
Study join(const Table& table, const Sheet* sheet, const JoinOptions& options = {});

}  // namespace dpca
