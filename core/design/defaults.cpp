#include "core/design/defaults.hpp"

#include <array>

#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/confounding.hpp"

namespace dpca {
namespace {

/// Six factors already make 21 terms.
constexpr size_t kMostFactors = 6;

Index knownValues(const Column& column) { return std::ssize(column.codes) - std::ranges::count(column.codes, kNone); }

bool isReplicated(const Column& column) {
  return column.type == ColumnType::factor && varies(column) &&
         4 * std::ssize(column.levels) <= 3 * knownValues(column);
}

/// How likely a column is to hold the groups that the study is about.
int groupRank(const Column& column) {
  if (column.technical || isSubjectHeading(column.name)) return 0;
  if (isGroupHeading(column.name)) return 3 + (controlLevel(column) ? 1 : 0);
  return controlLevel(column) ? 2 : 1;
}

bool areCrossed(const Column& one, const Column& other) {
  const Relation relation = relate(one, other).relation;
  return relation == Relation::balanced || relation == Relation::unbalanced;
}

}  // namespace

std::optional<std::string> controlLevel(const Column& column) {
  const Indices found =
      where(std::ssize(column.levels), [&](Index level) { return isControlLevel(column.levels[level]); });
  return found.size() == 1 && column.levels.size() > 1 ? std::optional(column.levels[found[0]]) : std::nullopt;
}

Defaults chooseDefaults(const std::vector<Column>& columns) {
  const Indices usable = where(std::ssize(columns), [&](Index j) { return isReplicated(columns[j]); });
  // A column with many gaps would take those samples out of the whole model.
  const auto nearlyComplete = [&](const Column& column) {
    return 10 * knownValues(column) >= 9 * std::ssize(column.codes);
  };
  const auto rank = [&](Index j) { return std::pair(nearlyComplete(columns[j]), groupRank(columns[j])); };
  Defaults defaults;
  if (usable.empty()) return defaults;
  const Column& group = columns[std::ranges::max(usable, {}, rank)];
  defaults.group = group.name;

  std::vector<Codes> partitions;
  for (const Index j : usable) {
    const Column& column = columns[j];
    const bool batch = hasWord(column.name, "batch");
    if (column.technical && !hasWord(column.name, "replicate rep") &&
        (!defaults.batch || (batch && !hasWord(*defaults.batch, "batch"))))
      defaults.batch = column.name;
    if (isSubjectHeading(column.name) && &column != &group && !defaults.subject && column.levels.size() > 2)
      defaults.subject = column.name;
    const Codes partition = renumbered(column.codes);
    const bool known = contains(partitions, partition);
    if (&column != &group && (!nearlyComplete(column) || (!known && !batch && partitions.size() >= kMostFactors)))
      continue;
    if (!known) partitions.push_back(partition);
    defaults.factors.push_back(column.name);
  }
  return defaults;
}

Protection chooseProtection(const std::vector<Column>& columns, const Column* group, const Column& batch) {
  Protection protection;
  // Axes may be fitted to the batches themselves, to see what a correction does to them.
  if (group != nullptr && !(group == &batch && batch.technical)) protection = {{group->name}, {group->name}};
  for (const std::string& name : chooseDefaults(columns).factors) {
    const Column& column = columnNamed(columns, name);
    if (&column == group || &column == &batch || groupRank(column) == 0) continue;
    // Levels that each lie within a batch are units, which no correction could keep.
    const ColumnPair pair = relate(column, batch);
    if (pair.relation == Relation::nested && pair.first == name) continue;
    // One that only divides the groups would take the batch effect with it.
    if (group != nullptr && relate(column, *group).relation == Relation::nested && relate(column, *group).first == name)
      continue;
    protection.studied.push_back(name);
    if (!contains(column.codes, kNone) && areCrossed(column, batch) && (group == nullptr || areCrossed(column, *group)))
      protection.keep.push_back(name);
  }
  return protection;
}

}  // namespace dpca
