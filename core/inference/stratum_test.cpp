#include "core/inference/stratum_test.hpp"

#include "core/base/distributions.hpp"
#include "core/base/linalg.hpp"
#include "core/base/linear_model.hpp"
#include "core/base/parallel.hpp"
#include "core/base/summaries.hpp"
#include "core/inference/rotation.hpp"
#include "core/prepare/sample_space.hpp"

namespace dpca {
namespace {

/// Simes's test looks at this many items. An effect in more is a broad one.
constexpr Index kStrongest = 200;
/// Three normal standard deviations, in mean absolute residuals.
constexpr double kClipped = 3.76;
/// No item's noise is believed to be under this share of the median item's: ties and floors can make it zero.
constexpr double kLeastNoise = 0.05;

struct Models {
  Models(const Hypothesis& hypothesis, const Vector& weights) : null(hypothesis.blocks, weights), full(null) {
    null.add(hypothesis.null);
    full = null;
    term = Matrix(null.basis().rows(), full.add(hypothesis.term));
    term = full.basis().rightCols(term.cols());
  }

  LinearModel null, full;
  Matrix term;  ///< The directions that the term adds.
};

/// Per item: the sums of squares and the degrees of freedom of the term and of the residual.
struct ItemTables {
  Array explained, left, termDf, df;
};

/// Fills in a block's tables from its residuals under the null. One wild value is clipped, so that
/// it cannot pass for the effect of a small group.
void tabulate(Matrix residuals, const Array& nullDf, const Models& models, Index first, ItemTables& tables) {
  const Index rows = residuals.rows();
  const Matrix sizes = residuals.cwiseAbs();
  const bool gaps = std::isnan(sizes.sum());
  const Array limit = kClipped * (gaps ? rowMeans(sizes, range(sizes.cols())) : sizes.rowwise().mean().array().eval());
  for (auto column : residuals.colwise())
    column = (column.array().abs() > limit).select(column.array().sign() * limit, column);
  auto explained = tables.explained.segment(first, rows);
  auto left = tables.left.segment(first, rows);
  auto df = tables.df.segment(first, rows);
  if (gaps) {
    const LinearModel::Split split = models.full.split(std::move(residuals), models.term.cols());
    explained = split.explained;
    left = split.left;
    df = split.df;
  } else {
    df = nullDf - static_cast<double>(models.term.cols());
    explained = times(residuals, models.term).rowwise().squaredNorm();
    left = residuals.rowwise().squaredNorm().array() - explained;
  }
  tables.termDf.segment(first, rows) = nullDf - df;
}

double simes(const ItemTables& tables) {
  const auto& [explained, left, termDf, df] = tables;
  Indices items = where(df.size(), [&](Index i) { return df[i] > 0 && termDf[i] > 0 && explained[i] + left[i] > 0; });
  if (items.empty()) return 1;
  const Array noise = left / df;
  const Array f =
      (explained / termDf).max(0) / noise.max(std::max(1e-300, kLeastNoise * median(noise(items).matrix().eval())));
  // The likelihood ratio orders items with different degrees of freedom nearly as their p-values do.
  const Array strength = df * (f * termDf / df).log1p() - termDf;
  const auto count = static_cast<double>(items.size());
  const Index top = std::min(kStrongest, std::ssize(items));
  std::ranges::partial_sort(items, items.begin() + top, [&](Index a, Index b) { return strength[a] > strength[b]; });
  std::vector<double> p(top);
  for (Index k = 0; k < top; ++k) p[k] = fTail(std::min(f[items[k]], 1e300), termDf[items[k]], df[items[k]]);
  std::ranges::sort(p);
  double least = 1;
  for (Index k = 0; k < top; ++k) least = std::min(least, p[k] * count / static_cast<double>(k + 1));
  return least;
}

Array rowSquares(const Matrix& values) {
  return values.array().isNaN().select(0, values.array().square()).rowwise().sum();
}

/// One pass over the items. With `factor`, it also gives a factor of the cross-product of their
/// residuals, each scaled to length one, so that noisy items do not drown the others.
double scan(const Blocks& data, const Models& models, Matrix* factor) {
  const Index n = data.samples;
  const bool wide = data.items() < n;
  const Array blank(data.items());
  ItemTables tables{blank, blank, blank, blank};
  if (factor != nullptr && wide) factor->resize(data.items(), n);
  const Index side = factor != nullptr && !wide ? n : 0;
  Matrix cross = sumOverBlocks(data, side, side, [&](Matrix& values, Index first, Matrix& total) {
    const Array size = rowSquares(values);
    const Array nullDf = models.null.fit(values).df;
    const Array length = rowSquares(values);
    // What the null model fits but for rounding is constant.
    const Array varies = (length > 1e-22 * size).cast<double>();
    values.array().colwise() *= varies;
    tabulate(values, nullDf, models, first, tables);
    if (factor == nullptr) return;
    values.array().colwise() /= length.sqrt();
    zeroMissing(values);
    if (wide) {
      factor->middleRows(first, values.rows()) = values;
    } else {
      addCrossProduct(values, total);
    }
  });
  if (side > 0) *factor = rootOf(cross);
  return simes(tables);
}

/// Weights that give every observation's residual the same expected size.
Vector evenWeights(const Matrix& residuals, const Hypothesis& hypothesis, Vector weights) {
  for (int step = 0; step < 20; ++step) {
    checkpoint();
    LinearModel model(hypothesis.blocks, weights);
    model.add(hypothesis.null);
    Matrix weighted = residuals;
    model.fit(weighted);
    const Array free = 1 - model.leverages();
    const Array squares = weighted.colwise().squaredNorm();
    const Indices judged =
        where(free.size(), [&](Index j) { return free[j] > 1e-8 && squares[j] > 1e-10 * squares.mean(); });
    if (judged.empty()) break;
    const Array sizes = squares(judged) / free(judged);
    // Where observations shape each other's residuals, a full step overshoots.
    const Array change = (sizes / sizes.mean()).pow(free(judged).minCoeff() > 0.8 ? -0.5 : -0.25);
    weights(judged).array() *= change;
    if ((change - 1).abs().maxCoeff() < 1e-3) break;
  }
  return weights;
}

}  // namespace

Evidence testStratum(const Blocks& data, const Matrix& shared, bool byItem, const Hypothesis& hypothesis, Index seed) {
  const Index n = std::ssize(hypothesis.blocks);
  const bool scaled = shared.size() == 0;
  // A factor of the cross-product, unweighted.
  Matrix factor = shared;
  const auto few = [&](const Vector& weights) {
    if (!byItem) return 1.0;
    const double p = scan(data, Models(hypothesis, weights), scaled ? &factor : nullptr);
    if (scaled) factor *= weights.cwiseInverse().asDiagonal();
    return p;
  };
  const auto broad = [&](const Vector& weights) {
    const Models models(hypothesis, weights);
    Matrix residuals = factor;
    models.null.fit(residuals);
    return rotationP(residuals, models.term, n - models.null.rank(), seed);
  };

  // Unweighted, a small noisy group raises false alarms; weighted, a tiny study does. Both have to agree.
  Vector weights = Vector::Ones(n);
  Evidence evidence{.few = few(weights)};
  evidence.broad = broad(weights);
  if (std::min(evidence.broad, evidence.few) >= 0.5) return evidence;
  weights = evenWeights(factor, hypothesis, weights);
  evidence.few = std::max(evidence.few, few(weights));
  // Scaling items by their residuals evens the samples out a little, so the first weights fall short.
  if (scaled) weights = evenWeights(factor, hypothesis, weights);
  evidence.broad = std::max(evidence.broad, broad(weights));
  // The far tail of F feels even that, so it is worth another pass where the verdict hangs on it.
  if (scaled && evidence.few < evidence.broad) evidence.few = std::max(evidence.few, few(weights));
  return evidence;
}

}  // namespace dpca
