#include "core/table/formats.hpp"

#include "core/base/numbers.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/table/limits.hpp"

namespace dpca {
namespace {

Names& rowNamed(Head& head, const std::string& name) {
  const auto found = std::ranges::find(head.sampleRows, name, &SampleRow::name);
  if (found != head.sampleRows.end()) return found->cells;
  return head.sampleRows.emplace_back(name, Names(head.header.size())).cells;
}

/// Characteristics are "name: value", and one line may hold different names for different samples.
void addGeoRow(const Names& cells, Head& head) {
  const std::string tag = cells[0].substr(std::string_view("!Sample_").size());
  const bool characteristic = tag.starts_with("characteristics");
  if (!characteristic && !isOneOf(tag, "title source_name_ch1")) return;
  const std::string channel = tag.ends_with("ch2") ? " (channel 2)" : "";
  for (size_t j = 1; j < std::min(cells.size(), head.header.size()); ++j) {
    if (cells[j].empty() || std::ssize(head.sampleRows) >= limits::kSheetColumns) continue;
    const std::string_view cell = cells[j];
    const size_t colon = characteristic ? cell.find(':') : std::string_view::npos;
    if (colon == std::string_view::npos) {
      std::string& value = rowNamed(head, tag == "source_name_ch1" ? "source" : tag)[j];
      value += (value.empty() ? "" : "; ") + cells[j];
    } else {
      rowNamed(head, std::string(trim(cell.substr(0, colon))) + channel)[j] = trim(cell.substr(colon + 1));
    }
  }
}

}  // namespace

Index readGctHead(std::string_view file, std::span<const Record> records, Head& head) {
  if (records.size() < 3) return kNone;
  head.format = Format::gct;
  const bool annotated = records[0].text.find("1.3") != std::string_view::npos;
  Indices sizes;
  for (const std::string& cell : splitFields(records[1].text, head.delimiter)) {
    const double size = parseNumber(cell).value_or(kMissing);
    if (size >= 0 && size < 1e8) sizes.push_back(static_cast<Index>(size));
  }
  if (sizes.size() != (annotated ? 4 : 2)) {
    throw InputError(say(Place{std::string(file), records[1].line}, "gctSizes", annotated ? 4 : 2));
  }
  head.statedRows = sizes[0];
  head.textColumns = 1 + (annotated ? sizes[2] : 1);
  head.header = splitFields(records[2].text, head.delimiter);
  head.headerLine = records[2].line;
  while (!head.header.empty() && head.header.back().empty()) head.header.pop_back();
  if (std::ssize(head.header) != head.textColumns + sizes[1]) {
    throw InputError(
        say(Place{std::string(file), head.headerLine}, "gctHeader", head.header.size(), head.textColumns + sizes[1]));
  }
  const Index first = 3 + (annotated ? sizes[3] : 0);
  if (first > std::ssize(records)) return kNone;
  for (const Record& record : records.subspan(3, first - 3)) {
    Names cells = splitFields(record.text, head.delimiter);
    if (cells.size() < head.header.size()) throw raggedRow(file, record.line, std::ssize(cells), head.header);
    head.sampleRows.push_back({cells[0], cells});
  }
  head.notes.push_back(annotated ? say("gctAnnotated") : say("gct"));
  return first;
}

Index readGeoHead(std::span<const Record> records, Head& head) {
  const auto marks = [](const Record& record) {
    return record.text.substr(0, 30).find("!series_matrix_table_begin") != std::string_view::npos;
  };
  const Index header = std::ranges::find_if(records, marks) - records.begin() + 1;
  if (header >= std::ssize(records)) return kNone;
  head.format = Format::geo;
  head.header = splitFields(records[header].text, head.delimiter);
  head.headerLine = records[header].line;
  while (head.header.size() > 1 && head.header.back().empty()) head.header.pop_back();
  for (const Record& record : records.first(header)) {
    const Names cells = splitFields(record.text, head.delimiter);
    if (cells[0].starts_with("!Sample_") && std::ssize(head.header) <= limits::kSamples + 1) addGeoRow(cells, head);
  }
  head.notes.push_back(say("geo"));
  return header + 1;
}

}  // namespace dpca
