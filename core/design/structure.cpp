#include "core/design/structure.hpp"

#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/confounding.hpp"

namespace dpca {
namespace {

bool isFactor(const Column& column) { return column.type == ColumnType::factor && varies(column); }

/// Whether most samples' level of one column is written in their level of the other.
bool sharesWords(const Column& one, const Column& other) {
  Index alike = 0;
  for (size_t i = 0; i < one.codes.size(); ++i) {
    if (one.codes[i] == kNone || other.codes[i] == kNone) continue;
    std::string part = squeeze(one.levels[one.codes[i]]);
    std::string whole = squeeze(other.levels[other.codes[i]]);
    if (part.size() > whole.size()) std::swap(part, whole);
    alike += part.size() > 1 && whole.find(part) != std::string::npos ? 1 : 0;
  }
  return 2 * alike >= knownValues(one);
}

/// Levels that are described in words, and differ much in size, are kinds of sample that were found.
/// Units are made by the experimenter.
bool namesKinds(const Column& column) {
  const auto alike = [&](const std::string& level) {
    return words(level) == words(column.levels[0]) || level.size() < 5;
  };
  if (column.technical || 2 * std::ranges::count_if(column.levels, alike) > std::ssize(column.levels)) return false;
  const auto sizes = members(column.codes, std::ssize(column.levels));
  const auto [least, most] = std::ranges::minmax_element(sizes, {}, &Indices::size);
  return most->size() > 6 * least->size();
}

bool hasUnitShape(const Column& column, const Column& groups) {
  return column.levels.size() > 2 && std::ssize(column.levels) < knownValues(column) &&
         !isStudiedHeading(column.name) && !isBackgroundHeading(column.name) &&
         (liesWithin(column, groups) || pairs(column, groups)) && !namesKinds(column);
}

}  // namespace

bool isReplicated(const Column& column) {
  return isFactor(column) && 4 * std::ssize(column.levels) <= 3 * knownValues(column);
}

bool groupsAlike(const Column& one, const Column& other) { return determines(one, other) && determines(other, one); }

bool liesWithin(const Column& column, const Column& groups) {
  if (!determines(column, groups)) return false;
  if (groups.type == ColumnType::covariate) return true;
  const auto byGroup = members(groups.codes, std::ssize(groups.levels));
  return std::ranges::all_of(
      byGroup, [&](const Indices& samples) { return levelCount(renumbered(pick(column.codes, samples))) > 1; });
}

bool pairs(const Column& column, const Column& groups) {
  if (groups.type == ColumnType::covariate || 3 * std::ssize(column.levels) > 2 * knownValues(column)) return false;
  const Codes cells = crossed(column.codes, groups.codes);
  const Index known = std::ssize(cells) - std::ranges::count(cells, kNone);
  // Many levels on both sides rarely meet twice, even by chance. Pairs meet in most of the ways that they could.
  return 10 * levelCount(cells) >= 9 * known &&
         2 * levelCount(cells) > std::ssize(column.levels) * std::ssize(groups.levels) && !determines(column, groups);
}

Names spelledOutOf(const Column& column, const std::vector<Column>& columns) {
  if (!isFactor(column) || column.technical || isUnitHeading(column.name)) return {};
  const Indices coarser = where(std::ssize(columns), [&](Index j) {
    const Column& other = columns[j];
    return isFactor(other) && !other.technical && !isUnitHeading(other.name) &&
           other.levels.size() < column.levels.size() && knownValues(other) >= knownValues(column) &&
           determines(column, other);
  });
  // A subject's traits can tell it from every other subject too, but they do not occur in every combination.
  Names written;
  Codes both(column.codes.size(), 0);
  for (const Index a : coarser) {
    for (const Index b : coarser) {
      if (a < b && columns[a].levels.size() * columns[b].levels.size() == column.levels.size() &&
          levelCount(crossed(columns[a].codes, columns[b].codes)) == std::ssize(column.levels))
        return {columns[a].name, columns[b].name};
    }
    if (!sharesWords(columns[a], column) && !hasWord(column.name, fold(columns[a].name))) continue;
    written.push_back(columns[a].name);
    both = crossed(both, columns[a].codes);
  }
  return levelCount(both) == std::ssize(column.levels) ? written : Names{};
}

bool restates(const Column& column, const Column& groups) {
  if (isUnitHeading(column.name) || isBackgroundHeading(column.name)) return false;
  // Nothing but a group's other names coincides with so many groups by accident.
  if (column.levels.size() > 5 && (!column.technical || isGroupHeading(column.name))) return true;
  if (column.technical) return false;
  return isRestatingHeading(column.name) || (isRestatingHeading(groups.name) && isGroupHeading(column.name)) ||
         sharesWords(column, groups);
}

bool isUnitFor(const Column& column, const Column& groups, const std::vector<Column>& columns) {
  if (!isFactor(column)) return false;
  if (isUnitHeading(column.name)) return column.levels.size() > 2 && std::ssize(column.levels) < knownValues(column);
  return hasUnitShape(column, groups) && spelledOutOf(column, columns).empty();
}

void recogniseNumberedUnits(std::vector<Column>& columns) {
  for (Column& column : columns) {
    if (column.type != ColumnType::covariate || isCovariateHeading(column.name) ||
        2 * std::ssize(column.levels) > knownValues(column) + 1 || !hasWholeNumbers(column))
      continue;
    // Beside a column that names the subjects, it is something that was measured of them.
    const auto names = [&](const Column& other) { return isFactor(other) && determines(other, column); };
    const auto groups = [&](const Column& other) { return isReplicated(other) && hasUnitShape(column, other); };
    if (std::ranges::none_of(columns, names) && std::ranges::any_of(columns, groups)) column.type = ColumnType::factor;
  }
}

}  // namespace dpca
