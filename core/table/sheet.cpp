#include "core/table/sheet.hpp"

#include "core/base/text.hpp"
#include "core/table/head.hpp"
#include "core/table/limits.hpp"

namespace dpca {

void requireUtf8(std::string_view cell, const std::function<std::string()>& where) {
  if (!isUtf8(cell))
    throw InputError(where() + R"(this text is not UTF-8. Save the file as "CSV UTF-8", "Unicode text" or .xlsx.)");
}

Sheet readSheet(const std::string& file, std::string_view text) {
  const auto tooLarge = [&](const std::string& limit) {
    return InputError(place(file) + "a sample sheet may have up to " + limit + ". Is this the expression file?");
  };
  if (std::ssize(text) > limits::kSheetBytes)
    throw tooLarge(counted(limits::kSheetBytes / limits::kMegabyte, "megabyte"));
  const Head head = readHead(file, text, true).value_or(Head{});
  const Index width = std::ssize(head.header);
  const auto noRows = [&] {
    return InputError(place(file, head.headerLine) + "the sheet has no rows below its header.");
  };
  if (head.body.empty()) throw noRows();
  if (width > limits::kSheetColumns) throw tooLarge(counted(limits::kSheetColumns, "column"));

  Sheet sheet{.file = file, .notes = head.notes};
  for (Index j = 0; j < width; ++j) {
    requireUtf8(head.header[j], [&] { return place(file, head.headerLine, j + 1); });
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
    if (std::ssize(sheet.lines) == limits::kSheetRows) throw tooLarge(counted(limits::kSheetRows, "row"));
    sheet.lines.push_back(record->line);
    for (Index j = 0; j < width; ++j) {
      requireUtf8(cells[j], [&] { return place(file, record->line, j + 1); });
      sheet.columns[j].cells.push_back(std::move(cells[j]));
    }
  }
  if (sheet.lines.empty()) throw noRows();
  return sheet;
}

}  // namespace dpca
