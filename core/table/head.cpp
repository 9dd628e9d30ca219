#include "core/table/head.hpp"

#include <set>

#include "core/base/numbers.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/formats.hpp"
#include "core/table/limits.hpp"

namespace dpca {
namespace {

/// Enough rows to judge a file by: up to 200, and fewer if they are long.
constexpr Index kMostRows = 200;
constexpr Index kFewestRows = 24;
constexpr size_t kSampleBytes = 1 << 15;

std::span<const Record> sampleOf(std::span<const Record> records) {
  Index count = 0;
  for (size_t bytes = 0; count < std::min(kMostRows, std::ssize(records)); bytes += records[count++].text.size()) {
    if (bytes > (count >= kFewestRows ? kSampleBytes : limits::kLineBytes) && count > 2) break;
  }
  return records.first(count);
}

bool isRemark(std::string_view record) { return record.starts_with('#') || record.starts_with("\"#"); }

/// The commonest value and how often it occurs; the larger of two that tie.
std::pair<Index, Index> commonest(const Indices& values) {
  std::map<Index, Index> counts;
  for (const Index value : values) ++counts[value];
  std::pair<Index, Index> best{0, 0};
  for (const auto& [value, count] : counts) {
    if (count >= best.second) best = {value, count};
  }
  return best;
}

/// The separator that gives the most lines one width. Tabs rarely occur by accident, so they win.
char findDelimiter(std::span<const Record> records) {
  const auto tabbed = std::ranges::count_if(
      records, [](const Record& record) { return record.text.find('\t') != std::string_view::npos; });
  if (2 * tabbed > std::ssize(records)) return '\t';
  char best = '\t';
  Index most = 0;
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    if (most > 0 && (delimiter == '|' || delimiter == ' ') && 2 * most >= std::ssize(records)) break;
    Indices widths;
    for (const Record& record : records) {
      if (const Index width = std::ssize(splitFields(record.text, delimiter)); width > 1) widths.push_back(width);
    }
    if (const Index agreeing = commonest(widths).second; agreeing > most)
      std::tie(best, most) = std::pair(delimiter, agreeing);
  }
  return best;
}

/// The width without trailing empty cells.
Index usedWidth(const Names& cells) {
  return cells.rend() -
         std::ranges::find_if(cells.rbegin(), cells.rend(), [](const std::string& cell) { return !cell.empty(); });
}

Index filledCells(const Names& cells) {
  return std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
}

/// Whether the first row stands apart from those below it: a word above numbers, or a value of its
/// own above replicated levels, in most columns that can tell.
bool standsApart(std::span<const Row> rows) {
  if (rows.size() < 3) return false;
  Index votes = 0;
  for (size_t j = 1; j < std::min<size_t>(rows[0].cells.size(), 50); ++j) {
    const std::string& top = rows[0].cells[j];
    Names below;
    for (const Row& row : rows.subspan(1)) {
      if (j < row.cells.size() && !isMissingWord(row.cells[j])) below.push_back(row.cells[j]);
    }
    if (below.empty() || isMissingWord(top)) continue;
    if (std::ranges::all_of(below, looksNumeric)) {
      votes += looksNumeric(top) ? -1 : 1;
    } else if (2 * std::set(below.begin(), below.end()).size() <= below.size()) {
      votes += contains(below, top) ? -1 : 1;
    }
  }
  return votes > 0;
}

/// The first row that is about as wide as the table, unless it is a title above a better one.
Index findHeader(std::span<const Row> rows) {
  Indices widths;
  for (const Row& row : rows) {
    if (filledCells(row.cells) > 1) widths.push_back(usedWidth(row.cells));
  }
  const Index width = commonest(widths).first;
  for (Index i = 0; i + 1 < std::ssize(rows); ++i) {
    const Names& cells = rows[i].cells;
    const Index filled = filledCells(cells);
    const bool overHeader = standsApart(rows.subspan(i + 1));
    // A lone heading over two columns has its empty corner before it.
    if (filled < 2 && width > 1 &&
        (width > 2 || (usedWidth(cells) < 2 && (overHeader || !looksNumeric(rows[i + 1].cells.back())))))
      continue;
    if (2 * filled < width || (isRemark(rows[i].record.text) && usedWidth(cells) != width)) continue;
    const Index corner = cells[0].empty() ? 1 : 0;
    if ((filled + corner < filledCells(rows[i + 1].cells) || isRemark(rows[i].record.text)) && overHeader) continue;
    return i;
  }
  return std::ssize(rows) - 1;
}

/// Whether the header lacks the cell above the row names, as R writes it. `room`: it ends in empty
/// cells, which a spreadsheet adds both to such a header and above a column of notes.
bool isCellShort(const Head& head, Index width, bool room) {
  Names extra;
  for (const Row& row : head.body) {
    if (usedWidth(row.cells) == width + 1) extra.push_back(row.cells[width]);
  }
  if (head.header[0].empty() || extra.empty()) return false;
  if (room) {
    const auto isValue = [](const std::string& cell) { return looksNumeric(cell) || parseNumber(cell); };
    if (isNameHeading(head.header[0]) || (extra.size() < head.body.size() && !std::ranges::all_of(extra, isValue)))
      return false;
  }
  return 2 * extra.size() > head.body.size() ||
         (extra.size() > 1 &&
          std::ranges::all_of(head.body, [&](const Row& row) { return std::ssize(row.cells) > width; }));
}

/// Makes the header as wide as the rows.
void fitHeader(Head& head) {
  const Index width = std::max<Index>(1, usedWidth(head.header));
  Index widest = width;
  for (const Row& row : head.body) widest = std::max(widest, usedWidth(row.cells));
  const bool room =
      widest > width && widest <= std::ssize(head.header) && head.body[0].cells.size() <= head.header.size();
  const bool cellShort = isCellShort(head, width, room);
  head.header.resize(room && !cellShort ? widest : width);
  if (!cellShort) return;
  head.header.insert(head.header.begin(), "");
  head.addedCells = 1;
  head.notes.push_back(say("shortHeader"));
}

std::vector<Row> splitRows(std::span<const Record> records, char delimiter) {
  std::vector<Row> rows;
  for (const Record& record : sampleOf(records)) {
    if (!isSkipped(record.text, delimiter)) rows.push_back({splitFields(record.text, delimiter), record});
  }
  return rows;
}

void readPlainHead(std::span<const Record> records, Head& head) {
  std::vector<Row> rows = splitRows(records, head.delimiter);
  if (rows.empty()) return;
  const Index header = findHeader(rows);
  head.header = rows[header].cells;
  head.headerLine = rows[header].record.line;
  head.body.assign(std::make_move_iterator(rows.begin() + header + 1), std::make_move_iterator(rows.end()));
  fitHeader(head);
}

/// Up to a few thousand non-blank records, which is more than any head takes.
std::vector<Record> firstRecords(RecordCursor& cursor, Index most) {
  std::vector<Record> records;
  while (std::ssize(records) < most) {
    const auto record = cursor.next();
    if (!record) break;
    if (!isBlank(record->text) && !record->text.starts_with("sep=") && !record->text.starts_with("#q2:"))
      records.push_back(*record);
  }
  return records;
}

bool startsWith(std::span<const Record> records, std::string_view mark) {
  return trim(records[0].text).substr(records[0].text.starts_with('"') ? 1 : 0).starts_with(mark);
}

}  // namespace

bool isSkipped(std::string_view record, char delimiter) {
  if (isBlank(record) || record.substr(0, 26).find("!series_matrix_table_end") != std::string_view::npos) return true;
  return isRemark(record) && filledCells(splitFields(record, delimiter)) == 1;
}

std::optional<Head> readHead(std::string_view file, std::string_view text, bool complete) {
  if (text.substr(0, 4096).find('\0') != std::string_view::npos) {
    throw InputError(say(Place{std::string(file)}, "notText"));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  RecordCursor cursor{.rest = text, .complete = complete};
  const std::vector<Record> all = firstRecords(cursor, 20'000);
  if (all.empty() && complete) throw InputError(say(Place{std::string(file), 1}, "emptyFile"));
  if (all.empty()) return std::nullopt;
  std::span<const Record> records = all;

  Head head;
  const bool gct = startsWith(all, "#1.2") || startsWith(all, "#1.3");
  const bool geo = startsWith(all, "!Series_") || startsWith(all, "!Sample_");
  // Of a run of remarks only the last can be the header, as in "#OTU ID".
  while (!gct && records.size() > 1 && isRemark(records[0].text) && isRemark(records[1].text))
    records = records.subspan(1);
  head.delimiter = findDelimiter(sampleOf(records));
  if (gct || geo) {
    const Index first = gct ? readGctHead(file, records, head) : readGeoHead(records, head);
    if (first == kNone && complete) throw InputError(say(Place{std::string(file), all.back().line}, "endsEarly"));
    if (first == kNone) return std::nullopt;
    records = records.subspan(first);
    head.body = splitRows(records, head.delimiter);
  } else {
    readPlainHead(records, head);
    if (head.headerLine > all[0].line) head.notes.push_back(say("headerLine", head.headerLine));
  }
  if (!complete && sampleOf(records).size() == records.size()) return std::nullopt;
  if (head.header.empty()) throw InputError(say(Place{std::string(file), 1}, "onlyComments"));
  return head;
}

InputError raggedRow(std::string_view file, Index line, Index found, const Names& header) {
  const Index width = std::ssize(header);
  return InputError(say(Place{std::string(file), line, std::min(found, width) + 1, found < width ? header[found] : ""},
                        "raggedRow", found, width));
}

}  // namespace dpca
