#include "core/design/edits.hpp"

#include "core/base/say.hpp"

namespace dpca {
namespace {

/// Gives the column these levels, where `places` says which each old one becomes.
void relevel(Column& column, Names levels, const Indices& places) {
  for (Index& code : column.codes) code = code == kNone ? kNone : places[code];
  column.levels = std::move(levels);
  column = subset(column, range(std::ssize(column.codes)));
}

void mark(std::vector<Column>& columns, size_t fromSheet, const Names& samples, const Mark& wanted) {
  auto column = std::ranges::find(columns, wanted.column, &Column::name);
  if (std::cmp_less(column - columns.begin(), fromSheet)) throw InputError(say("columnExists", wanted.column));
  if (column == columns.end())
    column = columns.insert(
        columns.end(), {.name = wanted.column, .levels = {"other"}, .codes = Codes(samples.size(), 0), .marked = true});
  if (!contains(column->levels, wanted.level)) column->levels.push_back(wanted.level);
  for (const std::string& name : wanted.samples) {
    const auto sample = std::ranges::find(samples, name);
    if (sample == samples.end()) throw InputError(say("noSample", name, samples));
    column->codes[sample - samples.begin()] = levelIndex(*column, wanted.level);
  }
  *column = subset(*column, range(std::ssize(samples)));
}

void rename(Column& column, const Renaming& renaming) {
  const Index level = levelIndex(column, renaming.level);
  Names levels = column.levels;
  Indices places = range(std::ssize(levels));
  if (const auto twin = std::ranges::find(levels, renaming.to); twin != levels.end())
    places[level] = twin - levels.begin();
  levels[level] = renaming.to;
  relevel(column, std::move(levels), places);
  column.numbers = Vector();
  if (column.type == ColumnType::covariate) column.type = ColumnType::factor;
}

Indices levelIndices(const Column& column, const Names& levels) {
  Indices found;
  for (const std::string& level : levels) found.push_back(levelIndex(column, level));
  return found;
}

void reorder(Column& column, const Names& first) {
  const Indices listed = levelIndices(column, first);
  const Indices order = orderBy(std::ssize(column.levels),
                                [&](Index level) { return std::ranges::find(listed, level) - listed.begin(); });
  relevel(column, pick(column.levels, order), orderBy(std::ssize(order), [&](Index k) { return order[k]; }));
}

}  // namespace

Indices applyEdits(std::vector<Column>& columns, const Names& samples, const Edits& edits) {
  const auto named = [&](const std::string& name) -> Column& { return columns[columnIndex(columns, name)]; };
  const size_t fromSheet = columns.size();
  for (const Mark& each : edits.marks) mark(columns, fromSheet, samples, each);
  for (const Renaming& each : edits.renamings) rename(named(each.column), each);
  for (const auto& [column, levels] : edits.orders) reorder(named(column), levels);
  for (const auto& [column, type] : edits.types) setType(named(column), type);
  for (const auto& [column, technical] : edits.technical) named(column).technical = technical;
  Indices kept = range(std::ssize(samples));
  for (const auto& [name, levels] : edits.only) {
    const Column& column = named(name);
    const Indices wanted = levelIndices(column, levels);
    std::erase_if(kept, [&](Index i) { return !contains(wanted, column.codes[i]); });
  }
  if (kept.empty()) throw InputError(say("allExcluded"));
  return kept;
}

}  // namespace dpca
