#include "core/table/sheet.hpp"

#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/table/head.hpp"
#include "core/table/limits.hpp"

namespace dpca {

void requireUtf8(std::string_view cell, const std::string& file, Index line, Index column) {
  if (!isUtf8(cell)) throw InputError(say(Place{file, line, column}, "notUtf8"));
}

Sheet readSheet(const std::string& file, std::string_view text) {
  if (std::ssize(text) > limits::kSheetBytes)
    throw InputError(say(Place{file}, "sheetTooLarge", limits::kSheetBytes / limits::kMegabyte));
  const Head head = readHead(file, text, true).value_or(Head{});
  const Index width = std::ssize(head.header);
  const auto noRows = [&] { return InputError(say(Place{file, head.headerLine}, "emptySheet")); };
  if (head.body.empty()) throw noRows();
  if (width > limits::kSheetColumns) throw InputError(say(Place{file}, "sheetTooWide", limits::kSheetColumns));

  Sheet sheet{.file = file, .notes = head.notes};
  for (Index j = 0; j < width; ++j) {
    requireUtf8(head.header[j], file, head.headerLine, j + 1);
    sheet.columns.push_back({head.header[j].empty() ? "column " + std::to_string(j + 1) : head.header[j], {}});
  }
  const Record& first = head.body[0].record;
  RecordCursor cursor{
      .rest = text.substr(first.text.data() - text.data()), .line = first.line, .delimiter = head.delimiter};
  while (const auto record = cursor.next()) {
    if (isSkipped(record->text, head.delimiter)) continue;
    Names cells = splitFields(record->text, head.delimiter);
    while (std::ssize(cells) > width && cells.back().empty()) cells.pop_back();
    // A sentence on its own is a footnote.
    if (cells.size() == 1 && width > 1 && words(cells[0]).size() > 2 && std::ranges::count(cells[0], ' ') > 1) continue;
    if (std::ssize(cells) != width) throw raggedRow(file, record->line, std::ssize(cells), head.header);
    if (std::ssize(sheet.lines) == limits::kSheetRows)
      throw InputError(say(Place{file}, "sheetTooLong", limits::kSheetRows));
    sheet.lines.push_back(record->line);
    for (Index j = 0; j < width; ++j) {
      requireUtf8(cells[j], file, record->line, j + 1);
      sheet.columns[j].cells.push_back(std::move(cells[j]));
    }
  }
  if (sheet.lines.empty()) throw noRows();
  return sheet;
}

}  // namespace dpca
