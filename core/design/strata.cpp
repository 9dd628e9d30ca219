#include "core/design/strata.hpp"

#include "core/base/linalg.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/confounding.hpp"
#include "core/design/term.hpp"

namespace dpca {
namespace {

/// A stratum with less of the term than this would only cost the other its power.
constexpr double kLeastInformation = 0.1;

Stratum stratumOf(const Codes& cells, const Codes& blocks, const Indices& samples) {
  Stratum stratum;
  const Codes own = renumbered(pick(cells, samples));
  for (const Indices& cell : members(own, levelCount(own))) {
    stratum.cells.push_back(pick(samples, cell));
    stratum.blocks.push_back(blocks[stratum.cells.back()[0]]);
  }
  stratum.blocks = renumbered(stratum.blocks);
  return stratum;
}

/// From this association with the term, a sample of unknown batch would carry that batch's effect into the test.
constexpr double kBiasing = 0.3;

void leaveOutLacking(Stratified& layout, const std::vector<Column>& columns, const Names& adjust) {
  Column& term = layout.term;
  const Index all = knownValues(term);
  std::vector<std::pair<double, const Column*>> gappy;
  for (const std::string& name : adjust) {
    const Column& column = columnNamed(columns, name);
    if (knownValues(column) < std::ssize(column.codes)) gappy.emplace_back(relate(column, term).association, &column);
  }
  std::ranges::stable_sort(gappy, std::greater(),
                           [](const auto& each) { return std::pair(each.second->technical, each.first); });
  for (const auto& each : gappy) {
    const Column& column = *each.second;
    const Indices lacking =
        where(std::ssize(term.codes), [&](Index i) { return term.codes[i] != kNone && column.codes[i] == kNone; });
    if (each.first < kBiasing || lacking.empty() || 2 * (knownValues(term) - std::ssize(lacking)) < all) continue;
    for (const Index i : lacking) term.codes[i] = kNone;
    layout.lacking.push_back(column.name);
  }
}

void leaveOutUnreplicated(Stratified& layout) {
  Column& term = layout.term;
  const auto byLevel = members(term.codes, std::ssize(term.levels));
  for (size_t g = 0; g < byLevel.size(); ++g) {
    const Indices& samples = byLevel[g];
    if ((layout.units.empty() ? std::ssize(samples) : levelCount(renumbered(pick(layout.units, samples)))) != 1)
      continue;
    layout.untested.push_back(term.levels[g]);
    for (const Index i : samples) term.codes[i] = kNone;
  }
}

}  // namespace

Matrix Stratum::averaged(const Matrix& bySample) const {
  Matrix means(std::ssize(cells), bySample.cols());
  for (Index c = 0; c < means.rows(); ++c) means.row(c) = bySample(cells[c], Eigen::placeholders::all).colwise().mean();
  return means;
}

Column comparedColumn(const std::vector<Column>& columns, const std::string& term, std::optional<bool> trend) {
  Column column = termColumn(columns, term);
  setType(column, trend.value_or(column.type == ColumnType::covariate) ? ColumnType::covariate : ColumnType::factor);
  return column;
}

Stratified stratify(const std::vector<Column>& columns, const Comparison& comparison) {
  Stratified layout{.term = comparedColumn(columns, comparison.term, comparison.trend)};
  Column& term = layout.term;
  const Index n = std::ssize(term.codes);
  for (const std::string& level : comparison.holdOut) std::ranges::replace(term.codes, levelIndex(term, level), kNone);
  if (comparison.unit) layout.units = withOwnLevels(columnNamed(columns, *comparison.unit).codes);
  leaveOutLacking(layout, columns, comparison.adjust);
  // A subject that was measured once still shows how subjects vary.
  if (term.type == ColumnType::factor && !isUnitHeading(term.name)) leaveOutUnreplicated(layout);
  layout.samples = where(n, [&](Index i) { return term.codes[i] != kNone; });
  const Column compared = subset(term, layout.samples);
  if (compared.levels.size() < 2) return layout;
  const Matrix own = regressors(compared);
  layout.regressors.setZero(n, own.cols());
  layout.regressors(layout.samples, Eigen::placeholders::all) = own;

  const Codes none(n, 0);
  if (layout.units.empty()) {
    layout.strata.push_back(stratumOf(range(n), none, layout.samples));
    return layout;
  }
  LinearModel plain(Codes(layout.samples.size(), 0));
  plain.add(own);
  Matrix within = plain.basis().transpose();
  LinearModel(renumbered(pick(layout.units, layout.samples))).fit(within);

  Stratum between = stratumOf(layout.units, none, layout.samples);
  between.information = static_cast<double>(within.rows()) - within.squaredNorm();
  // A unit's repeats of one level are one observation of it, unless that leaves nothing to test against.
  Stratum inside = stratumOf(crossed(layout.units, term.codes), layout.units, layout.samples);
  if (NestedModels(inside, layout.regressors).residualDf() == 0)
    inside = stratumOf(range(n), layout.units, layout.samples);
  inside.information = within.squaredNorm();
  if (between.information > inside.information + 1e-9) std::swap(between, inside);
  layout.strata.push_back(std::move(inside));
  if (between.information >= kLeastInformation) layout.strata.push_back(std::move(between));
  return layout;
}

NestedModels::NestedModels(const Stratum& stratum, const Matrix& term)
    : null(stratum.blocks), full(stratum.blocks), termWidth(full.add(stratum.averaged(term))) {}

NestedModels NestedModels::with(const Matrix& averaged) const {
  NestedModels more = *this;
  more.null.add(averaged);
  more.full.add(averaged);
  return more;
}

double NestedModels::termLeft() const {
  return 1 - transposeTimes(null.basis(), full.basis().leftCols(termWidth)).squaredNorm() /
                 static_cast<double>(std::max<Index>(1, termWidth));
}

}  // namespace dpca
