#include "core/table/join.hpp"

#include <set>

#include "core/base/numbers.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/structure.hpp"
#include "core/table/limits.hpp"
#include "core/table/match.hpp"

namespace dpca {
namespace {

/// The table's samples, on one of its sides.
struct Side {
  bool inRows = false;
  Candidates candidates;
  Match match;
};

Side sideOf(const Table& table, const Sheet* sheet, const JoinOptions& options, bool inRows) {
  Side side{.inRows = inRows, .candidates = inRows ? rowCandidates(table) : columnCandidates(table, sheet != nullptr)};
  if (sheet != nullptr)
    side.match = matchSheet(side.candidates.names, *sheet, options.key, inRows ? table.columns[0].heading : "");
  return side;
}

Side chooseSide(const Table& table, const Sheet* sheet, const JoinOptions& options) {
  if (options.samplesIn != SamplesIn::automatic)
    return sideOf(table, sheet, options, options.samplesIn == SamplesIn::rows);
  if (sheet == nullptr) return sideOf(table, sheet, options, seemsSamplesInRows(table));
  Side columns = sideOf(table, sheet, options, false);
  const Index possible = std::min(std::ssize(sheet->lines), std::ssize(columns.candidates.names));
  if (2 * columns.match.count > possible || table.rows() > limits::kSamples || table.format != Format::plain)
    return columns;
  Side rows = sideOf(table, sheet, options, true);
  // Among thousands of items, a few can resemble the samples' names by accident.
  const bool plausible = rows.match.allowances.empty() || 2 * rows.match.count > table.rows();
  return plausible && rows.match.count > columns.match.count ? rows : columns;
}

Place placeOf(const Table& table, const Side& side, Index candidate) {
  const Index position = side.candidates.positions[candidate];
  return side.inRows ? Place{table.file, table.lines[position], 1}
                     : Place{table.file, table.headerLine, position + 1 - table.addedCells};
}

/// Whether a candidate would be a sample if there were no sheet.
bool isLikelySample(const Table& table, const Side& side, Index candidate) {
  return side.inRows || !isAnnotation(table, side.candidates.positions[candidate]);
}

void requireDistinct(const Table& table, const Side& side) {
  std::set<std::string_view> seen;
  for (Index i = 0; i < std::ssize(side.candidates.names); ++i) {
    const std::string& name = side.candidates.names[i];
    if (!isLikelySample(table, side, i)) continue;
    if (name.empty()) throw InputError(say(placeOf(table, side, i), "namelessSample"));
    if (!seen.insert(name).second) throw InputError(say(placeOf(table, side, i), "repeatedSample", name));
  }
}

/// Numbers can name samples, but not beside a first cell that is an item's name.
void requireHeader(const Table& table, const Side& side) {
  const std::string& corner = table.columns[0].heading;
  const bool likeItem = std::ranges::any_of(corner, isDigit);
  const auto isValue = [](const TableColumn& column) { return column.slot == kNone || looksNumeric(column.heading); };
  if (side.match.count > 0 || table.slots == 0 || !likeItem || isNameHeading(corner) ||
      !std::all_of(table.columns.begin() + 1, table.columns.end(), isValue))
    return;
  throw InputError(say(Place{table.file, table.headerLine}, "noHeader", corner));
}

void requireMatch(const Table& table, const Sheet& sheet, const Side& side) {
  const Match& match = side.match;
  if (match.count == 0) {
    const Indices likely =
        where(std::ssize(side.candidates.names), [&](Index i) { return isLikelySample(table, side, i); });
    const auto key = std::ranges::find_if(sheet.columns.rbegin(), sheet.columns.rend(),
                                          [](const TextColumn& column) { return isSampleHeading(column.name); });
    const Index j = key == sheet.columns.rend() ? 0 : sheet.columns.rend() - key - 1;
    const Place place{sheet.file, sheet.lines[0], j + 1, sheet.columns[j].name};
    if (likely.empty()) throw InputError(say(place, "nothingToMatch", sheet.columns[j].cells, table.file));
    throw InputError(say(place, "noMatch", sheet.columns[j].cells, table.file, pick(side.candidates.names, likely)));
  }
  const auto& [heading, cells] = sheet.columns[match.column];
  const auto asSample = std::ranges::find(side.candidates.names, heading) - side.candidates.names.begin();
  if (asSample < std::ssize(match.rows) && match.rows[asSample] == kNone && isLikelySample(table, side, asSample)) {
    throw InputError(say(Place{sheet.file}, "noSheetHeader", heading));
  }
  if (match.rival != kNone) {
    throw InputError(say(Place{sheet.file}, "rivalKeys", heading, sheet.columns[match.rival].name));
  }
  std::set<std::string_view> matched;
  for (const Index row : match.rows) {
    if (row != kNone) matched.insert(cells[row]);
  }
  std::set<std::string_view> seen;
  for (size_t row = 0; row < cells.size(); ++row) {
    if (!matched.contains(cells[row]) || seen.insert(cells[row]).second) continue;
    throw InputError(say(Place{sheet.file, sheet.lines[row], match.column + 1, heading}, "repeatedRow", cells[row]));
  }
}

Messages describeMatch(const Table& table, const Sheet& sheet, const Side& side) {
  const Match& match = side.match;
  const auto& [heading, cells] = sheet.columns[match.column];
  Messages notes{match.allowances.empty() ? say("matched", match.count, heading)
                                          : say("matchedLoosely", match.count, heading, match.allowances)};

  const std::set used(match.rows.begin(), match.rows.end());
  const Names sheetOnly = pick(cells, where(std::ssize(cells), [&](Index row) { return !used.contains(row); }));
  const Names tableOnly = pick(side.candidates.names, where(std::ssize(match.rows), [&](Index i) {
                                 return match.rows[i] == kNone && isLikelySample(table, side, i);
                               }));
  if (!tableOnly.empty()) notes.push_back(say("notInSheet", tableOnly));
  if (!sheetOnly.empty()) notes.push_back(say("notInTable", sheetOnly, table.file));
  for (size_t i = 0; i < std::min<size_t>(tableOnly.size(), 8); ++i) {
    if (const auto near = nearMatch(tableOnly[i], sheetOnly)) notes.push_back(say("nearMatch", tableOnly[i], *near));
  }
  return notes;
}

void requireWithinLimits(const Table& table, Index items, Index samples) {
  if (samples > limits::kSamples) throw InputError(say(Place{table.file}, "tooManySamples", samples, limits::kSamples));
  if (std::min(items, samples) > limits::kSmallerSide) {
    throw InputError(say(Place{table.file}, "tooSquare", limits::kSmallerSide));
  }
}

void append(Messages& notes, const Messages& more) { notes.insert(notes.end(), more.begin(), more.end()); }

}  // namespace

Study join(const Table& table, const Sheet* sheet, const JoinOptions& options) {
  const Side side = chooseSide(table, sheet, options);
  const Names& names = side.candidates.names;
  requireHeader(table, side);
  requireDistinct(table, side);
  if (sheet != nullptr) requireMatch(table, *sheet, side);
  const Indices joined =
      where(std::ssize(names), [&](Index i) { return sheet == nullptr || side.match.rows[i] != kNone; });
  if (joined.empty()) throw InputError(say(Place{table.file, table.headerLine}, "noNumberColumn"));

  Study study{.samples = pick(names, joined), .notes = table.notes};
  for (const std::string& name : options.exclude) {
    if (!contains(study.samples, name)) throw InputError(say("noSample", name, study.samples));
  }
  const Indices positions = pick(side.candidates.positions, joined);
  Arranged arranged = side.inRows ? arrangeRows(table, positions) : arrangeColumns(table, positions);
  requireWithinLimits(table, arranged.values.items(), std::ssize(joined) - std::ssize(options.exclude));
  append(study.notes, arranged.notes);

  std::vector<TextColumn> design;
  if (sheet != nullptr) {
    for (const Message& note : sheet->notes) study.notes.push_back(located(note, {sheet->file}));
    append(study.notes, describeMatch(table, *sheet, side));
    for (const TextColumn& column : sheet->columns)
      design.push_back({column.name, pick(column.cells, pick(side.match.rows, joined))});
  }
  design.insert(design.end(), arranged.design.begin(), arranged.design.end());
  for (const TextColumn& text : design) {
    // Types come from all samples, so that excluding one changes no column's meaning.
    Column column = makeColumn(text.name, text.cells, study.notes);
    if (&text - design.data() == side.match.column) column.type = ColumnType::identifier;
    const auto sameName = [&](const Column& other) { return other.name == column.name; };
    for (Index copy = 2; std::ranges::any_of(study.columns, sameName); ++copy)
      column.name = text.name + " (" + std::to_string(copy) + ")";
    study.columns.push_back(std::move(column));
  }
  recogniseNumberedUnits(study.columns);
  Indices kept = applyEdits(study.columns, study.samples, options.edits);
  std::erase_if(kept, [&](Index i) { return contains(options.exclude, study.samples[i]); });
  if (kept.empty()) throw InputError(say("allExcluded"));
  for (Column& column : study.columns) column = subset(column, kept);

  if (!options.exclude.empty()) study.notes.push_back(say("excluded", options.exclude));
  study.samples = pick(study.samples, kept);
  study.values = selectSamples(arranged.values, kept);
  study.items = std::make_shared<const Items>(std::move(arranged.items));
  study.origin = arranged.origin;
  return study;
}

}  // namespace dpca
