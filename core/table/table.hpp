#pragma once

#include "core/table/head.hpp"

namespace dpca {

/// Among more items than this, "Age" describes the samples. Among fewer it may be a measurement.
constexpr size_t kFewItems = 40;

struct TableColumn {
  std::string heading;
  Index slot = kNone;  ///< Its column among the values, if it starts as numbers.
  Names text;          ///< Its cells, if it starts as text. The first column always has them.
  /// About the first cell that is no number. It is an error only if the column is used.
  std::shared_ptr<const Message> fault;
  Index words = 0, infinite = 0;
  bool censored = false;  ///< One word, such as "<LOD", stands among its numbers: it is no annotation.
};

/// The expression file as it was read, before it is known which rows or columns are samples.
struct Table {
  std::string file;
  Format format = Format::plain;
  Index headerLine = 1;
  Index addedCells = 0;
  Index textColumns = 1;
  std::vector<TableColumn> columns;
  Indices lines;  ///< Per row.
  Index slots = 0;
  std::shared_ptr<const std::vector<Matrix>> values;  ///< Runs of rows, each x slots.
  std::vector<SampleRow> sampleRows;
  Messages notes;

  [[nodiscard]] Index rows() const { return std::ssize(lines); }
};

}  // namespace dpca
