#include "core/table/rows.hpp"

#include <fast_float/fast_float.h>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"

namespace dpca {
namespace {

/// Sums of squares of larger values would overflow.
constexpr double kLargest = 1e100;

/// The common case, a bare finite number, is read in place.
inline bool takeNumber(FieldCursor& fields, RowSyntax syntax, double& value) {
  const std::string_view rest = fields.rest();
  const char* end = std::to_address(rest.end());
  const fast_float::parse_options options(fast_float::chars_format::general, syntax.decimalMark);
  const auto result = fast_float::from_chars_advanced(std::to_address(rest.begin()), end, value, options);
  if (result.ec != std::errc() || (result.ptr != end && *result.ptr != syntax.delimiter) ||
      !(std::abs(value) < kLargest))
    return false;
  fields.skip(result.ptr - rest.data());
  return true;
}

std::string whyNoNumber(const std::string& cell, RowSyntax syntax) {
  if (parseNumber(cell, syntax.decimalMark)) return quote(cell) + " is too large to compute with.";
  if (!looksNumeric(cell))
    return quote(cell) + " is not a number. Leave the cell blank or write NA if the value is missing.";
  return quote(cell) + " does not fit the decimal " + (syntax.decimalMark == '.' ? "point" : "comma") +
         " that the file was read with. Correct the cell, or set the decimal mark (--decimal).";
}

}  // namespace

ParsedRows parseRows(std::span<const Record> records, const Table& table, const Names& header, RowSyntax syntax) {
  ParsedRows parsed{.values = Matrix(std::ssize(records), table.slots)};
  const Index width = std::ssize(header);
  // With commas in both roles, every number with a decimal part is quoted.
  const bool inPlace = syntax.delimiter != syntax.decimalMark;
  for (Index i = 0; i < std::ssize(records); ++i) {
    const Index line = records[i].line;
    FieldCursor fields(records[i].text, syntax.delimiter);
    for (Index j = 0; j < width; ++j) {
      if (fields.done()) throw raggedRow(table.file, line, j, header);
      const Index slot = table.columns[j].slot;
      if (j > 0 && slot != kNone && inPlace && takeNumber(fields, syntax, parsed.values(i, slot))) continue;
      const std::string cell = fields.next();
      if (j == 0 || slot == kNone) parsed.columns[j].text.push_back(cell);
      if (slot == kNone) continue;
      const auto value = parseNumber(cell, syntax.decimalMark, syntax.grouped);
      parsed.values(i, slot) = value && std::abs(*value) < kLargest ? *value : kMissing;
      if (value && std::isinf(*value)) {
        ++parsed.columns[j].infinite;
      } else if ((!value || std::abs(*value) >= kLargest) && parsed.columns[j].words++ == 0) {
        parsed.columns[j].fault = place(table.file, line, j + 1, header[j]) + whyNoNumber(cell, syntax);
        parsed.columns[j].faultLine = line;
      }
    }
    if (!fields.done() && !isBlank(fields.rest())) {
      throw raggedRow(table.file, line, std::ssize(splitFields(records[i].text, syntax.delimiter)), header);
    }
  }
  return parsed;
}

}  // namespace dpca
