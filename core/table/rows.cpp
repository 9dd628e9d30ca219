#include "core/table/rows.hpp"

#include <fast_float/fast_float.h>

#include "core/base/numbers.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"

namespace dpca {
namespace {

/// Sums of squares of larger values would overflow.
constexpr double kLargest = 1e100;

/// Rows are gathered in strips before they go to the block, where each value of a row has a cache line of its own.
constexpr Index kStripRows = 8;

/// The common case, bare finite numbers, is read in place. Takes up to `most`, and returns how many.
template <char DecimalMark>
[[gnu::flatten]] Index takeNumbers(FieldCursor& fields, char delimiter, double* values, Index most) {
  constexpr fast_float::parse_options kOptions(fast_float::chars_format::general, DecimalMark);
  const std::string_view rest = fields.rest();
  const char* const start = std::to_address(rest.begin());
  const char* const end = std::to_address(rest.end());
  const char* stop = start;
  Index count = 0;
  for (const char* at = start; count < most; at = stop + 1) {
    const auto result = fast_float::from_chars_advanced(at, end, values[count], kOptions);
    if (result.ec != std::errc() || (result.ptr != end && *result.ptr != delimiter) ||
        !(std::abs(values[count]) < kLargest))
      break;
    ++count;
    stop = result.ptr;
    if (stop == end) break;
  }
  if (count > 0) fields.skip(stop - start);
  return count;
}

/// Per column: how many columns of numbers follow each other from it on. The first is also kept as text.
Indices runsOfNumbers(const Table& table) {
  Indices runs(table.columns.size() + 1);
  for (Index j = std::ssize(table.columns) - 1; j > 0; --j)
    runs[j] = table.columns[j].slot == kNone ? 0 : runs[j + 1] + 1;
  return runs;
}

Message whyNoNumber(const Place& place, const std::string& cell, RowSyntax syntax) {
  if (parseNumber(cell, syntax.decimalMark)) return say(place, "hugeNumber", cell);
  if (!looksNumeric(cell)) return say(place, "wordAmongNumbers", cell);
  return say(place, "otherDecimal", cell, syntax.decimalMark == '.' ? "point" : "comma");
}

}  // namespace

ParsedRows parseRows(std::span<const Record> records, const Table& table, const Names& header, RowSyntax syntax) {
  ParsedRows parsed{.values = Matrix(std::ssize(records), table.slots)};
  const Index width = std::ssize(header);
  // With commas in both roles, every number with a decimal part is quoted.
  const bool inPlace = syntax.delimiter != syntax.decimalMark;
  const Indices runs = runsOfNumbers(table);
  const auto take = syntax.decimalMark == '.' ? takeNumbers<'.'> : takeNumbers<','>;
  Matrix strip(table.slots, kStripRows);
  for (Index i = 0; i < std::ssize(records); ++i) {
    double* const row = strip.col(i % kStripRows).data();
    const Index line = records[i].line;
    FieldCursor fields(records[i].text, syntax.delimiter);
    for (Index j = 0; j < width; ++j) {
      if (fields.done()) throw raggedRow(table.file, line, j, header);
      const Index slot = table.columns[j].slot;
      if (const Index taken = inPlace && runs[j] > 0 ? take(fields, syntax.delimiter, row + slot, runs[j]) : 0;
          taken > 0) {
        j += taken - 1;
        continue;
      }
      const std::string cell = fields.next();
      if (j == 0 || slot == kNone) parsed.columns[j].text.push_back(cell);
      if (slot == kNone) continue;
      const auto value = parseNumber(cell, syntax.decimalMark, syntax.grouped);
      row[slot] = value && std::abs(*value) < kLargest ? *value : kMissing;
      if (value && std::isinf(*value)) {
        ++parsed.columns[j].infinite;
      } else if ((!value || std::abs(*value) >= kLargest) && parsed.columns[j].words++ == 0) {
        parsed.columns[j].fault =
            std::make_shared<const Message>(whyNoNumber({table.file, line, j + 1, header[j]}, cell, syntax));
      }
    }
    if (!fields.done() && !isBlank(fields.rest())) {
      throw raggedRow(table.file, line, std::ssize(splitFields(records[i].text, syntax.delimiter)), header);
    }
    if (const Index filled = i % kStripRows + 1; filled == kStripRows || i + 1 == std::ssize(records))
      parsed.values.middleRows(i + 1 - filled, filled) = strip.leftCols(filled).transpose();
  }
  return parsed;
}

}  // namespace dpca
