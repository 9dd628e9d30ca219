#include "core/design/column.hpp"

#include <set>

#include "core/base/numbers.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/dates.hpp"

namespace dpca {
namespace {

/// Per cell, its number; empty unless all that are not blank are numbers.
Vector numbersOf(const Names& cells) {
  DecimalEvidence evidence;
  for (const std::string& cell : cells) evidence.add(cell);
  // Where a lone "1,234" is in doubt, either reading groups and orders the samples alike.
  for (const char mark : {evidence.proven() == ',' ? ',' : '.', ','}) {
    Vector numbers(std::ssize(cells));
    Index i = 0;
    for (; i < numbers.size(); ++i) {
      const auto value = parseNumber(cells[i], mark, evidence.proven() != 0);
      if (!value || std::abs(*value) > 1e15 || (std::isnan(*value) && !cells[i].empty())) break;
      numbers[i] = *value;
    }
    if (i == numbers.size()) return numbers;
  }
  return {};
}

/// The cells, with what stands for a missing value left blank.
Names withoutMissing(const std::string& name, Names cells) {
  const bool genotypes =
      hasWord(name, "genotype allele strain") ||
      std::ranges::any_of(cells, [](const std::string& cell) { return isOneOf(squeeze(cell), "wt wildtype het"); });
  for (std::string& cell : cells) {
    if (isMissingWord(cell) && !(genotypes && fold(cell) == "null")) cell.clear();
  }
  // These can be levels, but not among the values of a quantity.
  Names blanked = cells;
  std::ranges::replace_if(
      blanked, [](const std::string& cell) { return isOneOf(fold(cell), "- . ? -- unknown missing nd n.d."); }, "");
  const bool quantity =
      blanked != cells && std::set(blanked.begin(), blanked.end()).size() > 5 && numbersOf(blanked).size() > 0;
  return quantity ? blanked : cells;
}

/// Whether labels such as "1.1" and "1.10" would be merged if they were read as numbers.
bool isNumbering(const Column& column, const Names& cells) {
  if (!column.technical && !isSubjectHeading(column.name)) return false;
  std::map<double, size_t> lengths;
  for (Index i = 0; i < column.numbers.size(); ++i) {
    const double value = column.numbers[i];
    if (value - std::floor(value) > 0 && lengths.emplace(value, cells[i].size()).first->second != cells[i].size())
      return !isCovariateHeading(column.name);
  }
  return false;
}

/// Whether the levels differ only in a number, as "2 h" and "10 h" do, and name a quantity.
bool isOrdered(const Column& column) {
  if (column.levels.size() < 3 || column.technical || isSubjectHeading(column.name)) return false;
  const bool quantity = hasWord(
      column.name, "time timepoint hour hours day days week weeks month stage dose age conc concentration visit");
  const auto alike = [&](const std::string& level) { return words(level) == words(column.levels[0]); };
  const bool unitAfter = !words(column.levels[0]).empty() && looksNumeric(column.levels[0].substr(0, 1)) &&
                         words(column.levels[0]).size() == 1;
  return (quantity || unitAfter) && std::ranges::all_of(column.levels, alike);
}

ColumnType guessType(const Column& column) {
  const Index levels = std::ssize(column.levels);
  const Index known = knownValues(column);
  const bool identifies = isOneOf(squeeze(column.name), "array sample sampleid samplename id columnname index") ||
                          column.name.starts_with("column ");
  if (identifies && levels == known) return ColumnType::identifier;
  if (column.numbers.size() == 0) return levels == known && levels > 2 ? ColumnType::identifier : ColumnType::factor;
  if (levels <= 2) return ColumnType::factor;
  if (isCovariateHeading(column.name) && levels > 4) return ColumnType::covariate;
  const bool whole = hasWholeNumbers(column);
  const bool labels = whole && (column.technical || isLabelHeading(column.name));
  if (labels) return levels < known ? ColumnType::factor : ColumnType::identifier;
  const bool codes = whole && column.numbers.maxCoeff<Eigen::PropagateNumbers>() <= static_cast<double>(levels);
  return 2 * levels <= known + 1 && (levels <= 12 || codes) ? ColumnType::factor : ColumnType::covariate;
}

/// The cells of a quantity without their bounds and their unit, as in ">79" and "63 y", and with the
/// few that hold no number blank. Nothing if more than one in ten hold none.
std::optional<Names> bareNumbers(const std::string& name, const Names& cells, Names& strays) {
  Names bare;
  std::optional<std::string> unit;
  for (const std::string& cell : cells) {
    const size_t start = std::min(cell.find_first_not_of("<>=~≤≥ "), cell.size());
    const size_t end = std::min(cell.find_first_not_of("0123456789.,-", start), cell.size());
    const std::string number = cell.substr(start, end - start);
    const std::string after = squeeze(cell.substr(end));
    const bool numeric = looksNumeric(number) && (after.empty() || cell[end] == ' ' || isCovariateHeading(name));
    if (numeric && !after.empty() && !unit) unit = after;
    bare.push_back(numeric && (after.empty() || after == unit) ? number : "");
    if (bare.back().empty() && !cell.empty()) strays.push_back(cell);
  }
  return 10 * std::ssize(strays) <= std::ssize(cells) - std::ranges::count(cells, "") ? std::optional(bare)
                                                                                      : std::nullopt;
}

/// Without letter case, a full stop, and spaces except those between digits: "1 12" is not "11 2".
std::string levelKey(std::string_view cell) {
  std::string folded = canonical(cell);
  // The genotypes AA, Aa and aa.
  if (cell.size() == 2 && folded.size() == 2 && folded[0] == folded[1]) return std::string(cell);
  if (folded.size() > 2 && folded.ends_with('.')) folded.pop_back();
  const auto digitAt = [&](size_t at) { return at < folded.size() && folded[at] >= '0' && folded[at] <= '9'; };
  std::string key;
  for (size_t at = 0; at < folded.size(); ++at) {
    if (folded[at] != ' ' || (digitAt(at - 1) && digitAt(at + 1))) key += folded[at];
  }
  return key;
}

Names namesOf(const std::vector<Column>& columns) {
  Names names;
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

Index lookUp(const Names& names, std::string_view name) {
  const auto exact = std::ranges::find(names, name);
  if (exact != names.end()) return exact - names.begin();
  const Indices alike = where(std::ssize(names), [&](Index i) { return fold(names[i]) == fold(name); });
  return alike.size() == 1 ? alike[0] : kNone;
}

Column columnOf(const std::string& name, const Names& cells, Messages& notes) {
  Column column{.name = name,
                .codes = Codes(cells.size(), kNone),
                .numbers = numbersOf(cells),
                .technical = isTechnicalHeading(name)};
  if (isNumbering(column, cells)) column.numbers = Vector();
  const bool numeric = column.numbers.size() > 0;
  const auto dates = numeric ? std::nullopt : canonicalDates(name, cells);
  struct Level {
    Indices samples;
    std::map<std::string, Index> spellings;
  };
  std::map<std::string, Level> byKey;
  for (Index i = 0; i < std::ssize(cells); ++i) {
    if (cells[i].empty()) continue;
    std::string key = dates ? (*dates)[i] : levelKey(cells[i]);
    if (numeric) key = formatNumber(column.numbers[i]);
    byKey[key].samples.push_back(i);
    ++byKey[key].spellings[cells[i]];
  }
  std::vector<std::pair<std::string, Level>> levels(byKey.begin(), byKey.end());
  std::ranges::stable_sort(levels, [&](const auto& a, const auto& b) {
    return numeric ? column.numbers[a.second.samples[0]] < column.numbers[b.second.samples[0]]
                   : naturalLess(a.first, b.first);
  });
  for (const auto& [key, level] : levels) {
    for (const Index i : level.samples) column.codes[i] = std::ssize(column.levels);
    column.levels.push_back(
        std::ranges::max_element(level.spellings, {}, [](const auto& entry) { return entry.second; })->first);
    Names spellings;
    for (const auto& entry : level.spellings) spellings.push_back(entry.first);
    if (spellings.size() > 1 && !numeric) notes.push_back(say("mergedLevels", name, spellings));
  }
  column.type = guessType(column);
  column.ordered = isOrdered(column);
  if (dates && !column.levels.empty()) {
    column.numbers.resize(std::ssize(cells));
    std::ranges::transform(*dates, column.numbers.begin(), inYears);
    // A few days with many samples each are batches. Many days are a trend.
    const bool few = column.levels.size() <= 2 || 3 * std::ssize(column.levels) <= knownValues(column);
    column.type = few ? ColumnType::factor : ColumnType::covariate;
    column.technical |= few && isTechnicalHeading("date " + name) && !hasWord(name, "visit time timepoint");
  }
  return column;
}

}  // namespace

Column makeColumn(const std::string& name, const Names& typed, Messages& notes) {
  const Names cells = withoutMissing(name, typed);
  Column column = columnOf(name, cells, notes);
  if (column.numbers.size() > 0 || isSampleHeading(name) || isLabelHeading(name) ||
      std::ssize(column.levels) <= (isCovariateHeading(name) ? 4 : 12))
    return column;
  Names strays;
  const auto bare = bareNumbers(name, cells, strays);
  if (!bare) return column;
  Column quantity = columnOf(name, *bare, notes);
  const bool codes = hasWholeNumbers(quantity) && column.type == ColumnType::identifier && !isCovariateHeading(name);
  if (quantity.type != ColumnType::covariate || codes) return column;
  notes.push_back(strays.empty() ? say("bareNumbers", name) : say("strayWords", name, strays));
  return quantity;
}

Column subset(const Column& column, const Indices& samples) {
  Column part = column;
  part.codes = pick(column.codes, samples);
  if (column.numbers.size() > 0) part.numbers = column.numbers(samples);
  const std::set used(part.codes.begin(), part.codes.end());
  const Indices kept = where(std::ssize(column.levels), [&](Index level) { return used.contains(level); });
  part.levels = pick(column.levels, kept);
  for (Index& code : part.codes) {
    if (code != kNone) code = std::ranges::lower_bound(kept, code) - kept.begin();
  }
  return part;
}

void setType(Column& column, ColumnType type) {
  if (type == ColumnType::covariate && column.numbers.size() == 0) {
    throw InputError(say("notNumeric", column.name));
  }
  column.type = type;
}

Index knownValues(const Column& column) { return std::ssize(column.codes) - std::ranges::count(column.codes, kNone); }

bool hasWholeNumbers(const Column& column) {
  return !((column.numbers.array() - column.numbers.array().round()).abs() > 0).any();
}

bool varies(const Column& column) { return column.type != ColumnType::identifier && column.levels.size() > 1; }

std::optional<std::string> controlLevel(const Column& column) {
  const Indices found =
      where(std::ssize(column.levels), [&](Index level) { return isControlLevel(column.levels[level]); });
  return found.size() == 1 && column.levels.size() > 1 ? std::optional(column.levels[found[0]]) : std::nullopt;
}

Index findColumn(const std::vector<Column>& columns, std::string_view name) {
  const auto exact = std::ranges::find(columns, name, &Column::name);
  return exact != columns.end() ? exact - columns.begin() : lookUp(namesOf(columns), name);
}

Index columnIndex(const std::vector<Column>& columns, std::string_view name) {
  const Index found = findColumn(columns, name);
  if (found != kNone) return found;
  if (columns.empty()) throw InputError(say("noSheet", name));
  throw InputError(say("noColumn", name, namesOf(columns)));
}

const Column& columnNamed(const std::vector<Column>& columns, std::string_view name) {
  return columns[columnIndex(columns, name)];
}

Index levelIndex(const Column& column, std::string_view name) {
  const Index found = lookUp(column.levels, name);
  if (found != kNone) return found;
  throw InputError(say("noLevel", column.name, name, column.levels));
}

Index levelCount(const Codes& codes) { return codes.empty() ? 0 : std::ranges::max(codes) + 1; }

std::vector<Indices> members(const Codes& codes, Index levels) {
  std::vector<Indices> found(levels);
  for (Index i = 0; i < std::ssize(codes); ++i) {
    if (codes[i] != kNone) found[codes[i]].push_back(i);
  }
  return found;
}

Codes renumbered(const Codes& codes) { return crossed(codes, codes); }

Codes withOwnLevels(Codes codes) {
  Index next = levelCount(codes);
  for (Index& code : codes) code = code == kNone ? next++ : code;
  return renumbered(codes);
}

Codes crossed(const Codes& a, const Codes& b) {
  std::map<std::pair<Index, Index>, Index> cells;
  Codes codes(a.size(), kNone);
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] != kNone && b[i] != kNone) codes[i] = cells.try_emplace({a[i], b[i]}, std::ssize(cells)).first->second;
  }
  return codes;
}

}  // namespace dpca
