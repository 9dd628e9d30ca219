#include "core/axes/fit.hpp"

#include "core/axes/anova.hpp"
#include "core/axes/robust.hpp"
#include "core/base/linalg.hpp"
#include "core/base/parallel.hpp"
#include "core/base/say.hpp"
#include "core/base/spectrum.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

/// Chooses the items, and sets their centres and scales.
void frameItems(const Study& study, Axes& axes) {
  const Plan& plan = axes.plan;
  const Blocks& data = study.values;
  const Indices centreSamples = plan.centreSamples();
  const ItemTest test(study, plan.options.anova.value_or(1));
  Vector centre(data.items());
  Vector scale = Vector::Ones(data.items());
  parallelFor(data.count(), [&](Index k) {
    const Matrix values = data.read(k);
    auto centres = centre.segment(data.starts[k], values.rows()).array();
    centres = rowMeans(values, centreSamples);
    // What the control never shows is often the finding, so it stays.
    if (centres.hasNaN()) centres = centres.isNaN().select(rowMeans(values, plan.training), centres).eval();
    auto scales = scale.segment(data.starts[k], values.rows()).array();
    if (plan.unitVariance) scales = rowMoments(values, plan.training).variance().sqrt();
    if (plan.options.anova) scales *= test.passes(k, values, plan.training, plan.groups, std::ssize(plan.levels));
  });
  axes.items = where(data.items(), [&](Index i) { return !std::isnan(centre[i]) && scale[i] > 0; });
  if (axes.items.empty() && plan.options.anova) {
    throw InputError(say("noItemPasses", *plan.options.anova));
  }
  if (axes.items.empty()) throw InputError(say("noItemVaries"));
  axes.frame = {.centre = centre(axes.items), .scale = scale(axes.items)};
}

void toFrame(Matrix& values, const Frame& frame, Index first) {
  values.colwise() -= frame.centre.segment(first, values.rows());
  const Array inverse = frame.scale.segment(first, values.rows()).cwiseInverse();
  if ((inverse != 1).any()) values.array().colwise() *= inverse;
}

Vector represent(const Matrix& values, const Indices& samples, Representative representative) {
  if (samples.size() == 1) return values.col(samples[0]);
  if (representative == Representative::mean) return rowMeans(values, samples);
  const Matrix byItem = values(Eigen::placeholders::all, samples).transpose();
  Vector result(values.rows());
  for (Index i = 0; i < result.size(); ++i)
    result[i] = representative == Representative::median ? median(byItem.col(i)) : trimmedMean(byItem.col(i));
  return result;
}

/// samples x 2: gives the fitted line one standard deviation below and above the trend's mean. Empty without a trend.
Matrix slopeWeights(const Plan& plan) {
  if (plan.trend.size() == 0) return {};
  Matrix scores = plan.trend(plan.training).transpose();
  standardiseRows(scores, true);
  Vector weights = Vector::Zero(plan.trend.size());
  weights(plan.training) = scores.transpose() / scores.squaredNorm();
  return weights * Eigen::RowVector2d(-1, 1);
}

Index axisLimit(const Axes& axes) {
  const AxesOptions& options = axes.plan.options;
  const Index items = std::ssize(axes.items);
  if (options.maxAxes) return *options.maxAxes;
  if (options.decomposition != Decomposition::svd) return 3;
  return std::min<Index>(std::min(axes.trainingRows, items) <= 101 ? 100 : 20, std::max<Index>(8, 4'000'000 / items));
}

/// Points each axis to the side of its longer tail of loadings, which no order or name affects.
void orient(Matrix& loadings) {
  for (auto axis : loadings.colwise()) {
    double lean = axis.array().cube().sum();
    if (std::abs(lean) < 1e-10) lean = *std::ranges::find_if(axis, [](double x) { return std::abs(x) > 1e-6; });
    if (lean < 0) axis = -axis;
  }
}

}  // namespace

Axes fitAxes(const Study& study, const Plan& plan) {
  const auto rows = plan.trainingRows();
  Axes axes{.plan = plan, .trainingRows = std::ssize(rows)};
  if (axes.trainingRows < 2) throw InputError(say("oneSample"));
  frameItems(study, axes);
  const Matrix slope = plan.options.representative == Representative::samples ? Matrix() : slopeWeights(plan);
  const Blocks training = cachedIfSmall(
      mapBlocks(selectItems(study.values, axes.items), axes.trainingRows, [&](Matrix& values, Index first) {
        toFrame(values, axes.frame, first);
        if (slope.size() > 0 && axes.trainingRows == 2) {
          zeroMissing(values);
          values = times(values, slope);
          return;
        }
        Matrix represented(values.rows(), axes.trainingRows);
        for (Index r = 0; r < axes.trainingRows; ++r)
          represented.col(r) = represent(values, rows[r], plan.options.representative);
        zeroMissing(represented);
        values = std::move(represented);
      }));

  const Svd svd(training);
  const double size = axes.frame.centre.cwiseQuotient(axes.frame.scale).squaredNorm();
  if (svd.rank() == 0 || svd.squares()[0] < 1e-28 * size) throw InputError(say("identicalRows"));
  const Index count = std::min(svd.rank(), axisLimit(axes));
  if (plan.options.decomposition == Decomposition::svd) {
    axes.frame.loadings = svd.left(count);
    axes.singularValues = svd.squares().head(count).cwiseSqrt();
  } else {
    if (training.items() * training.samples > kMostRobustValues) {
      throw InputError(say("tooLargeForRobust", kMostRobustValues));
    }
    const Matrix all = toMatrix(training);
    axes.frame.loadings =
        plan.options.decomposition == Decomposition::l1 ? l1Axes(all, count) : robpcaAxes(all, svd, count);
    axes.singularValues = transposeTimes(all, axes.frame.loadings).colwise().norm();
  }
  orient(axes.frame.loadings);
  axes.share = axes.singularValues.cwiseAbs2() / svd.squares().sum();
  return axes;
}

Matrix itemScores(const Axes& axes) {
  return axes.frame.loadings * (axes.singularValues / std::sqrt(static_cast<double>(axes.trainingRows))).asDiagonal();
}

Projection project(const Frame& frame, const Blocks& values) {
  const Index count = frame.loadings.cols();
  const Matrix sums = sumOverBlocks(values, values.samples, count + 2, [&](Matrix& block, Index first, Matrix& total) {
    toFrame(block, frame, first);
    total.col(count).array() += static_cast<double>(block.rows());
    if (std::isnan(block.sum())) {
      total.col(count) -= block.array().isNaN().cast<double>().colwise().sum().matrix().transpose();
      zeroMissing(block);
    }
    total.leftCols(count) += transposeTimes(block, frame.loadings.middleRows(first, block.rows()));
    total.col(count + 1) += block.colwise().squaredNorm().transpose();
  });
  const Array measured = sums.col(count).cwiseMax(1);
  Projection result{.scores = sums.leftCols(count).array().colwise() / measured.sqrt(),
                    .coverage = sums.col(count) / static_cast<double>(values.items())};
  // Gaps shrink the scores by the root of the coverage, so that is undone before they are taken off.
  const Array shown = result.scores.rowwise().squaredNorm().array() * static_cast<double>(values.items()) / measured;
  result.offAxis = (sums.col(count + 1).array() / measured - shown).max(0).sqrt();
  return result;
}

Ordination remainingComponent(const Study& study, const Axes& axes) {
  const Blocks values = selectItems(study.values, axes.items);
  const Blocks framed = mapBlocks(values, values.samples, [&](Matrix& block, Index first) {
    toFrame(block, axes.frame, first);
    zeroMissing(block);
  });
  const Projection placed = project(axes.frame, values);
  return leadingComponents(sampleSpace(framed, false), 1,
                           placed.scores.col(0).cwiseProduct(placed.coverage.cwiseSqrt()));
}

}  // namespace dpca
