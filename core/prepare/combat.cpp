#include "core/prepare/combat.hpp"

#include "core/base/say.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

/// A block in the paper's terms: y = baseline + sigma z, and z has mean gamma and variance delta^2
/// in each batch.
struct Standardised {
  Matrix baseline;
  Array sigma;                   ///< Missing for an item that is left as it is.
  std::vector<Moments> batches;  ///< Of y - baseline.
};

/// Whether an item's values in a batch, two or more, are all equal.
Eigen::ArrayX<bool> constantIn(const Matrix& values, const Indices& batch) {
  Eigen::ArrayX<bool> constant(values.rows());
  for (Index i = 0; i < values.rows(); ++i) {
    double first = kMissing;
    Index equal = 0;
    for (const Index j : batch) {
      if (std::isnan(values(i, j))) continue;
      if (equal > 0 && values(i, j) != first) {
        equal = 0;
        break;
      }
      first = values(i, j);
      ++equal;
    }
    constant[i] = equal > 1;
  }
  return constant;
}

Standardised standardise(const Matrix& values, const BatchModel& model, bool anyGaps) {
  BatchFit fit = model.fit(values);
  const auto& batches = model.batches();
  Array level = Array::Zero(values.rows());
  Array weight = Array::Zero(values.rows());
  for (Index b = 0; b < std::ssize(batches); ++b) {
    if (model.reference() != kNone && b != model.reference()) continue;
    const auto absent = fit.effects.col(b).array().isNaN();
    level += absent.select(0, static_cast<double>(batches[b].size()) * fit.effects.col(b).array());
    weight += absent.select(0, Array::Constant(values.rows(), static_cast<double>(batches[b].size())));
  }
  Standardised block{.baseline = std::move(fit.kept)};
  block.baseline.array().colwise() += (level / weight).eval();
  const Matrix deviations = values - block.baseline;

  Array squares = Array::Zero(values.rows());
  Array count = Array::Zero(values.rows());
  Array size = Array::Zero(values.rows());
  for (Index b = 0; b < std::ssize(batches); ++b) {
    const Moments& moments = block.batches.emplace_back(rowMoments(deviations, batches[b]));
    squares = constantIn(values, batches[b]).select(kMissing, squares);
    size += moments.mean.isNaN().select(0, moments.mean.square());
    if (model.reference() != kNone && b != model.reference()) continue;
    squares += moments.squares;
    count += moments.count;
  }
  // sva divides by n in a complete matrix, and by n - 1 in one with any gap.
  block.sigma =
      (squares > 1e-12 * size && squares > 0).select((squares / (anyGaps ? count - 1 : count).eval()).sqrt(), kMissing);
  return block;
}

/// A batch's priors: gamma is normal, and delta^2 inverse gamma, with the moments seen across items.
struct Prior {
  double mean, variance, shape, scale;
};

enum Tally : std::uint8_t { kMeans = 0, kVariances = 3, kUntouched = 6, kAbsent = 7, kTallies = 8 };

void tally(const Array& values, Eigen::Ref<Vector> sums) {
  for (const double x : values) {
    if (!std::isnan(x)) sums += Eigen::Vector3d(1, x, x * x);
  }
}

Prior priorFrom(const Vector& sums) {
  const auto moments = [&](Index at) {
    const double mean = sums[at + 1] / sums[at];
    return std::pair(mean, (sums[at + 2] - sums[at] * mean * mean) / (sums[at] - 1));
  };
  const auto [mean, variance] = moments(kMeans);
  const auto [m, spread] = moments(kVariances);
  const double s2 = std::max(spread, 1e-12);
  return {mean, std::max(variance, 0.0), 2 + m * m / s2, m + m * m * m / s2};
}

/// The posterior gamma and delta^2 of a block's items in one batch.
std::pair<Array, Array> posterior(const Moments& batch, const Array& sigma, const Prior& prior, bool meanOnly) {
  const Array observed = batch.mean / sigma;
  Array variance = Array::Ones(sigma.size());
  if (meanOnly) return {(prior.variance * observed + prior.mean) / (prior.variance + 1), variance};
  const Array squares = batch.squares / sigma.square();
  const Array weight = prior.variance * batch.count;
  // A batch that has too few variances for a prior keeps its spread.
  const bool rescale = std::isfinite(prior.shape);
  Array mean = observed;
  for (int round = 0; round < 100; ++round) {
    const Array before = variance;
    if (rescale)
      variance = ((squares + batch.count * (observed - mean).square()) / 2 + prior.scale) /
                 (batch.count / 2 + prior.shape - 1);
    mean = (weight * observed + variance * prior.mean) / (weight + variance);
    if (!((variance - before).abs() > 1e-8 * variance).any()) break;
  }
  return {mean, variance};
}

}  // namespace

Blocks combat(const Blocks& data, std::shared_ptr<const BatchModel> model, bool meanOnly, Messages& notes) {
  const auto& batches = model->batches();
  const Index count = std::ssize(batches);
  if (!meanOnly && std::ranges::any_of(batches, [](const Indices& batch) { return batch.size() == 1; })) {
    meanOnly = true;
    notes.push_back(say("combatMeansOnly"));
  }
  const bool anyGaps = hasGaps(data);
  const Matrix sums = sumOverBlocks(data, kTallies, count, [&](Matrix& values, Index, Matrix& total) {
    const Standardised block = standardise(values, *model, anyGaps);
    Eigen::ArrayX<bool> absent = Eigen::ArrayX<bool>::Constant(values.rows(), false);
    for (Index b = 0; b < count; ++b) {
      if (batches[b].empty()) continue;
      tally(block.batches[b].mean / block.sigma, total.col(b).segment(kMeans, 3));
      tally(block.batches[b].variance() / block.sigma.square(), total.col(b).segment(kVariances, 3));
      absent = absent || block.batches[b].count == 0;
    }
    total(kUntouched, 0) += static_cast<double>(block.sigma.isNaN().count());
    total(kAbsent, 0) += static_cast<double>((absent && !block.sigma.isNaN()).count());
  });
  if (std::ranges::any_of(range(count), [&](Index b) { return !batches[b].empty() && sums(kMeans, b) < 2; })) {
    throw InputError(say("combatNeedsItems"));
  }
  if (const auto items = static_cast<Index>(sums(kUntouched, 0)); items > 0) {
    notes.push_back(say("combatUnchanged", items));
  }
  if (const auto items = static_cast<Index>(sums(kAbsent, 0)); items > 0) {
    notes.push_back(say("absentFromBatch", items));
  }
  std::vector<Prior> priors(count);
  for (Index b = 0; b < count; ++b) priors[b] = priorFrom(sums.col(b));

  return mapBlocks(data, data.samples, [=](Matrix& values, Index) {
    const Standardised block = standardise(values, *model, anyGaps);
    const Indices untouched = where(values.rows(), [&](Index i) { return std::isnan(block.sigma[i]); });
    const Matrix original = values(untouched, Eigen::placeholders::all);
    for (Index b = 0; b < count; ++b) {
      if (b == model->reference() || model->batches()[b].empty()) continue;
      const auto [mean, variance] = posterior(block.batches[b], block.sigma, priors[b], meanOnly);
      // Where only unknown samples have an item, their batch has nothing to be corrected by.
      const Array shift = mean.isNaN().select(0, mean * block.sigma);
      const Array scale = mean.isNaN().select(1, variance.rsqrt());
      for (const Index j : model->targets()[b]) {
        values.col(j) =
            block.baseline.col(j).array() + ((values.col(j) - block.baseline.col(j)).array() - shift) * scale;
      }
    }
    values(untouched, Eigen::placeholders::all) = original;
  });
}

}  // namespace dpca
