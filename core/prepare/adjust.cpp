#include "core/prepare/adjust.hpp"

#include "core/base/linalg.hpp"
#include "core/base/summaries.hpp"
#include "core/design/strata.hpp"
#include "core/design/term.hpp"

namespace dpca {
namespace {

const auto kAll = Eigen::placeholders::all;

/// samples x the term's regressors, for the training samples. Those without a group get their own shift.
Matrix termRegressors(const std::vector<Column>& columns, const Comparison& comparison, const Indices& training) {
  if (comparison.term.empty()) return Matrix(std::ssize(training), 0);
  const auto parts = partsOf(columns, comparison.term);
  if (parts.size() == 1 ||
      std::ranges::none_of(parts, [&](const Column* part) { return contains(comparison.adjust, part->name); }))
    return regressors(subset(comparedColumn(columns, comparison.term, comparison.trend), training));
  std::vector<Column> own;
  own.reserve(parts.size());
  for (const Column* part : parts) own.push_back(subset(*part, training));
  return crossingRegressors(partsOf(own, comparison.term));
}

/// For every sample, about the training samples' mean. A level that they lack is at that mean.
Matrix centredRegressors(const Column& column, const Indices& training) {
  Matrix all = regressors(column);
  all.rowwise() -= all(training, kAll).colwise().mean().eval();
  const Codes seen = pick(column.codes, training);
  for (Index i = 0; i < all.rows() && column.type != ColumnType::covariate; ++i) {
    if (!contains(seen, column.codes[i])) all.row(i).setZero();
  }
  return all;
}

struct Adjustment {
  Indices training;
  std::vector<Indices> blocks, trainingBlocks;  ///< By level of the absorbed factor; the latter by place in `training`.
  bool ofUnits = false;
  Matrix others, term;  ///< Centred regressors, for every sample and for the training ones.
  std::optional<LinearModel> model;

  void operator()(Matrix& values) const {
    Matrix residuals = values(kAll, training);
    const Array mean = rowMeans(residuals, range(residuals.cols()));
    const Matrix effects = model->coefficients(model->fit(residuals));
    if (others.cols() > 0) values -= timesTranspose(effects.leftCols(others.cols()), others);
    if (blocks.size() < 2) return;
    const Matrix rest = values(kAll, training) - timesTranspose(effects.rightCols(term.cols()), term);
    for (size_t b = 0; b < blocks.size(); ++b) {
      if (trainingBlocks[b].empty() && !ofUnits) continue;
      Array shift =
          (trainingBlocks[b].empty() ? rowMeans(values, blocks[b]) : rowMeans(rest, trainingBlocks[b])) - mean;
      shift = shift.isNaN().select(0, shift);
      for (const Index j : blocks[b]) values.col(j).array() -= shift;
    }
  }
};

}  // namespace

Names adjustedFor(const std::vector<Column>& columns, const Comparison& comparison, const Indices& training) {
  Stratum all{.blocks = Codes(training.size(), 0)};
  for (const Index i : range(std::ssize(training))) all.cells.push_back({i});
  const Matrix term = termRegressors(columns, comparison, training);
  NestedModels models(all, term);
  Names used;
  for (const std::string& name : comparison.adjust) {
    if (name == comparison.unit) continue;
    NestedModels next = models.with(regressors(subset(columnNamed(columns, name), training)));
    if (next.termDf() == 0 && term.cols() > 0) continue;
    models = std::move(next);
    used.push_back(name);
  }
  // Units are taken out only where they hide none of the term.
  if (comparison.unit && contains(comparison.adjust, *comparison.unit)) {
    LinearModel within(withOwnLevels(pick(columnNamed(columns, *comparison.unit).codes, training)));
    for (const std::string& name : used) within.add(regressors(subset(columnNamed(columns, name), training)));
    if (within.add(term) == models.termDf()) used.push_back(*comparison.unit);
  }
  return used;
}

Study adjust(Study study, const Comparison& comparison, const Indices& training) {
  const Names names = adjustedFor(study.columns, comparison, training);
  if (names.empty()) return study;
  const Index n = study.values.samples;
  const auto size = [&](const std::string& name) {
    const Column& column = columnNamed(study.columns, name);
    return std::pair(name == comparison.unit, column.type == ColumnType::covariate ? 0 : column.levels.size());
  };
  // The unit or the largest factor is absorbed.
  const Column& largest = columnNamed(study.columns, std::ranges::max(names, {}, size));
  auto adjustment = std::make_shared<Adjustment>(
      Adjustment{.training = training, .ofUnits = largest.name == comparison.unit, .others = Matrix(n, 0)});
  const bool absorbs = adjustment->ofUnits || largest.type != ColumnType::covariate;
  Codes blocks = absorbs ? largest.codes : Codes(n, 0);
  if (adjustment->ofUnits) blocks = withOwnLevels(blocks);
  std::ranges::replace(blocks, kNone, levelCount(blocks));
  adjustment->blocks = members(blocks, levelCount(blocks));
  adjustment->trainingBlocks = members(pick(blocks, training), levelCount(blocks));
  for (const std::string& name : names) {
    if (absorbs && name == largest.name) continue;
    appendColumns(adjustment->others, centredRegressors(columnNamed(study.columns, name), training));
  }
  adjustment->term = termRegressors(study.columns, comparison, training);
  adjustment->term.rowwise() -= adjustment->term.colwise().mean().eval();
  LinearModel& model = adjustment->model.emplace(renumbered(pick(blocks, training)));
  model.add(adjustment->others(training, kAll));
  model.add(adjustment->term);

  study.values =
      cachedIfSmall(mapBlocks(study.values, n, [adjustment](Matrix& values, Index) { (*adjustment)(values); }));
  study.probes = nullptr;
  return study;
}

}  // namespace dpca
