#include "core/design/roles.hpp"

#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/confounding.hpp"
#include "core/design/structure.hpp"

namespace dpca {
namespace {

/// Six factors already make 21 terms.
constexpr Index kMostFactors = 6;
constexpr Index kMostCovariates = 4;

/// Classic PVCA loses every sample that lacks a value.
bool isNearlyComplete(const Column& column) { return 10 * knownValues(column) >= 9 * std::ssize(column.codes); }

/// How likely a column is to hold the groups that the study is about.
int groupRank(const Column& column, const std::vector<Column>& columns) {
  if (column.technical || isUnitHeading(column.name)) return 0;
  const int control = controlLevel(column) ? 1 : 0;
  if (isGroupHeading(column.name)) return 4 + control;
  if (isBackgroundHeading(column.name)) return 1;
  const auto holdsIt = [&](const Column& other) {
    return isReplicated(other) && !other.technical && determines(column, other) && isUnitFor(column, other, columns);
  };
  return control == 0 && std::ranges::any_of(columns, holdsIt) ? 0 : 2 + control;
}

/// Whole numbers that run on from sample to sample, and are no order of processing.
bool isNumbering(const Column& column) {
  if (column.type != ColumnType::covariate || column.technical || isCovariateHeading(column.name) ||
      isStudiedHeading(column.name))
    return false;
  const Vector steps = column.numbers.tail(column.numbers.size() - 1) - column.numbers.head(column.numbers.size() - 1);
  return std::ssize(column.levels) == std::ssize(column.codes) && 10 * (steps.array() == 1).count() >= 7 * steps.size();
}

std::pair<Role, Message> proposeRole(const Column& column, const Column* groups, const std::vector<Column>& columns) {
  if (&column == groups && !column.technical) return {Role::studied, say("roleGroups")};
  if (column.marked) return {Role::ignored, say("roleMarked")};
  if (column.levels.size() < 2) return {Role::ignored, say("roleConstant")};
  if (column.type == ColumnType::identifier || isNumbering(column)) return {Role::ignored, say("roleIdentifier")};
  const bool related = groups != nullptr && &column != groups;
  if (related && isUnitFor(column, *groups, columns))
    return {Role::unit, determines(column, *groups) ? say("roleWithinGroups", groups->name) : say("roleRepeated")};
  if (2 * knownValues(column) < std::ssize(column.codes)) return {Role::ignored, say("roleMostlyEmpty")};
  if (column.type == ColumnType::factor && !isReplicated(column)) return {Role::ignored, say("roleUnreplicated")};
  const bool twin = related && column.type == ColumnType::factor && groupsAlike(column, *groups) &&
                    knownValues(column) >= knownValues(*groups);
  if (twin && restates(column, *groups)) return {Role::ignored, say("roleRestates", groups->name)};
  if (column.technical) return {Role::allowed, say("roleTechnical")};
  if (const Names parts = spelledOutOf(column, columns); !parts.empty())
    return {Role::ignored, say("roleSpellsOut", parts)};
  if (twin) return {Role::allowed, say("roleOther")};
  if (related && column.type == ColumnType::factor) {
    if (determines(column, *groups) && !isBackgroundHeading(column.name))
      return {Role::studied, say("roleSubtypes", groups->name)};
    if (contains(spelledOutOf(*groups, columns), column.name)) return {Role::studied, say("rolePart", groups->name)};
  }
  return isStudiedHeading(column.name) ? std::pair(Role::studied, say("roleStudied"))
                                       : std::pair(Role::allowed, say("roleOther"));
}

Names chooseFactors(const std::vector<Column>& columns, const Design& design) {
  const auto importance = [&](Index j) {
    if (columns[j].name == design.group) return 0;
    if (columns[j].name == design.batch || design.roles[j].chosen) return 1;
    if (design.roles[j].role != Role::allowed) return 2;
    return columns[j].technical ? 3 : 4;
  };
  std::vector<Codes> partitions;
  Index covariates = 0;
  std::vector<bool> taken(columns.size());
  for (const Index j : orderBy(std::ssize(columns), importance)) {
    const Column& column = columns[j];
    const bool wanted = importance(j) < 2;
    if (design.roles[j].role == Role::ignored || !varies(column) || !(wanted || isNearlyComplete(column))) continue;
    if (column.type == ColumnType::covariate) {
      taken[j] = wanted || covariates < std::min(kMostCovariates, (std::ssize(column.codes) - 2) / 4);
      covariates += taken[j] ? 1 : 0;
    } else if (isReplicated(column)) {
      const Codes partition = renumbered(column.codes);
      const bool known = contains(partitions, partition);
      taken[j] = wanted || known || std::ssize(partitions) < kMostFactors;
      if (taken[j] && !known) partitions.push_back(partition);
    }
  }
  Names factors;
  for (const Index j : where(std::ssize(columns), [&](Index k) { return taken[k]; }))
    factors.push_back(columns[j].name);
  return factors;
}

}  // namespace

Design proposeDesign(const std::vector<Column>& columns, const std::vector<RoleChoice>& chosen) {
  std::vector<std::optional<Role>> given(columns.size());
  for (const auto& [column, role] : chosen) given[columnIndex(columns, column)] = role;

  const Column* groups = nullptr;
  std::pair<bool, int> best;
  for (size_t j = 0; j < columns.size(); ++j) {
    if (!isReplicated(columns[j]) ||
        given[j].value_or(columns[j].marked ? Role::ignored : Role::studied) != Role::studied)
      continue;
    const std::pair rank(isNearlyComplete(columns[j]), std::max(given[j] ? 2 : 0, groupRank(columns[j], columns)));
    if (groups == nullptr || rank > best) std::tie(groups, best) = std::pair(&columns[j], rank);
  }

  Design design;
  if (groups != nullptr) design.group = groups->name;
  for (size_t j = 0; j < columns.size(); ++j) {
    const Column& column = columns[j];
    auto [role, why] = given[j] ? std::pair(*given[j], say("roleChosen")) : proposeRole(column, groups, columns);
    design.roles.push_back({column.name, role, column.technical, given[j].has_value(), std::move(why)});
    if (column.technical && role != Role::ignored && isReplicated(column) && !hasWord(column.name, "replicate rep") &&
        (!design.batch || (hasWord(column.name, "batch") && !hasWord(*design.batch, "batch"))))
      design.batch = column.name;
  }
  design.factors = chooseFactors(columns, design);
  return design;
}

}  // namespace dpca
