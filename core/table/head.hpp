#pragma once

// What the start of a file says about the rest: its separator, its header and its format.
#include "core/table/records.hpp"

namespace dpca {

enum class Format : std::uint8_t { plain, gct, geo };

struct Row {
  Names cells;
  Record record;
};

/// A named row of text that describes the samples, as GCT 1.3 and GEO files have.
struct SampleRow {
  std::string name;
  Names cells;  ///< One per column of the header.
};

struct Head {
  Format format = Format::plain;
  char delimiter = '\t';
  Names header;  ///< As wide as the rows.
  Index headerLine = 1;
  Index addedCells = 0;   ///< One, if the header was a cell short.
  std::vector<Row> body;  ///< The first rows below the header.
  std::vector<SampleRow> sampleRows;
  Index statedRows = kNone;  ///< Where the format states it.
  Index textColumns = 1;     ///< Leading columns that the format says are not samples.
  Messages notes;
};

/// Nothing if the text is not complete and more of it is needed.
std::optional<Head> readHead(std::string_view file, std::string_view text, bool complete);

/// Whether a record below the header is a blank line or a remark, not a row.
bool isSkipped(std::string_view record, char delimiter);

/// The error for a row with `found` cells.
InputError raggedRow(std::string_view file, Index line, Index found, const Names& header);

}  // namespace dpca
