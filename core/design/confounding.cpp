#include "core/design/confounding.hpp"

#include "core/base/say.hpp"

namespace dpca {
namespace {

constexpr double kConfounded = 0.5;

ColumnPair relateFactors(const Column& first, const Column& second) {
  const Indices known =
      where(std::ssize(first.codes), [&](Index i) { return first.codes[i] != kNone && second.codes[i] != kNone; });
  const Codes a = renumbered(pick(first.codes, known));
  const Codes b = renumbered(pick(second.codes, known));
  const auto rows = members(a, levelCount(a));
  const auto columns = members(b, levelCount(b));
  const Codes both = crossed(a, b);
  const auto cells = members(both, levelCount(both));
  ColumnPair pair{first.name, second.name, Relation::unbalanced};
  const size_t fewest = std::min(rows.size(), columns.size());
  if (fewest < 2) return pair;

  double phiSquared = -1;
  for (const Indices& cell : cells) {
    phiSquared += std::pow(static_cast<double>(cell.size()), 2) /
                  static_cast<double>(rows[a[cell[0]]].size() * columns[b[cell[0]]].size());
  }
  if (phiSquared < 1e-12) return {first.name, second.name, Relation::balanced};
  pair.association = std::min(1.0, std::sqrt(phiSquared / static_cast<double>(fewest - 1)));
  if (cells.size() == fewest) {
    pair.relation = Relation::inseparable;
  } else if (cells.size() == std::max(rows.size(), columns.size())) {
    pair.relation = Relation::nested;
    if (rows.size() < columns.size()) std::swap(pair.first, pair.second);
  }
  return pair;
}

ColumnPair relateCovariate(const Column& other, const Column& covariate) {
  const double explained = explainedBy(other, covariate.numbers, false);
  ColumnPair pair{other.name, covariate.name, Relation::unbalanced, std::sqrt(explained)};
  if (explained < 1e-12) pair.relation = Relation::balanced;
  if (explained > 1 - 1e-12)
    pair.relation =
        other.type == ColumnType::covariate || other.levels.size() == 2 ? Relation::inseparable : Relation::nested;
  return pair;
}

}  // namespace

bool determines(const Column& finer, const Column& coarser) {
  Codes home(finer.levels.size(), kNone);
  for (size_t i = 0; i < finer.codes.size(); ++i) {
    if (finer.codes[i] == kNone || coarser.codes[i] == kNone) continue;
    const Index before = std::exchange(home[finer.codes[i]], coarser.codes[i]);
    if (before != kNone && before != coarser.codes[i]) return false;
  }
  return true;
}

double explainedBy(const Column& column, const Vector& values, bool adjusted) {
  const Indices known =
      where(values.size(), [&](Index i) { return column.codes[i] != kNone && !std::isnan(values[i]); });
  if (known.size() < 3) return 0;
  Vector y = values(known);
  y.array() -= y.mean();
  double explained = 0;
  double used = 1;
  if (column.type == ColumnType::covariate) {
    Vector x = column.numbers(known);
    x.array() -= x.mean();
    explained = std::pow(x.normalized().dot(y), 2);
  } else {
    const Codes codes = renumbered(pick(column.codes, known));
    used = static_cast<double>(levelCount(codes) - 1);
    for (const Indices& level : members(codes, levelCount(codes)))
      explained += std::pow(y(level).sum(), 2) / static_cast<double>(level.size());
  }
  const auto df = static_cast<double>(y.size() - 1);
  if (y.squaredNorm() == 0 || (adjusted && used >= df)) return 0;
  const double unexplained = 1 - explained / y.squaredNorm();
  return std::clamp(1 - unexplained * (adjusted ? df / (df - used) : 1), 0.0, 1.0);
}

ColumnPair relate(const Column& one, const Column& other) {
  ColumnPair pair = other.type == ColumnType::covariate ? relateCovariate(one, other)
                    : one.type == ColumnType::covariate ? relateCovariate(other, one)
                                                        : relateFactors(one, other);
  pair.confounded = pair.association >= kConfounded;
  return pair;
}

std::vector<ColumnPair> relateColumns(const std::vector<Column>& columns) {
  const Indices used = where(std::ssize(columns), [&](Index j) { return varies(columns[j]); });
  std::vector<ColumnPair> pairs;
  for (size_t i = 0; i < used.size(); ++i) {
    for (size_t j = i + 1; j < used.size(); ++j) pairs.push_back(relate(columns[used[i]], columns[used[j]]));
  }
  return pairs;
}

Matrix crossTable(const Column& first, const Column& second) {
  if (first.levels.size() * second.levels.size() > 20'000) throw InputError(say("crossTableTooLarge"));
  Matrix counts = Matrix::Zero(std::ssize(first.levels), std::ssize(second.levels));
  for (size_t i = 0; i < first.codes.size(); ++i) {
    if (first.codes[i] != kNone && second.codes[i] != kNone) ++counts(first.codes[i], second.codes[i]);
  }
  return counts;
}

}  // namespace dpca
