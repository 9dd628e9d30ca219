#include "core/prepare/normalise.hpp"

#include <boost/math/tools/minima.hpp>

#include "core/base/distributions.hpp"
#include "core/base/say.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

double fraction(double position, Index count) { return count > 1 ? position / static_cast<double>(count - 1) : 0.5; }

}  // namespace

Vector meanQuantiles(const Blocks& data) {
  const Blocks sorted = mapSamples(data, [](Vector& values, Index) {
    std::vector<double> known = present(values);
    std::ranges::sort(known);
    for (Index i = 0; i < values.size(); ++i)
      values[i] = sortedQuantile(known, fraction(static_cast<double>(i), values.size()));
  });
  Vector target(data.items());
  forEachBlock(sorted, [&](Matrix& values, Index first) {
    target.segment(first, values.rows()) = rowMeans(values, range(data.samples));
  });
  return target;
}

Blocks matchQuantiles(const Blocks& data, const Vector& target) {
  return mapSamples(data, [&](Vector& values, Index) {
    const Indices known = where(values.size(), [&](Index i) { return !std::isnan(values[i]); });
    const Vector rank = ranks(values(known));
    for (Index i = 0; i < rank.size(); ++i)
      values[known[i]] = sortedQuantile(std::span(target.data(), target.size()), fraction(rank[i] - 1, rank.size()));
  });
}

Blocks centreMedians(const Blocks& data) {
  Vector medians(data.samples);
  forEachSample(data, [&](Vector& values, Index j) { medians[j] = median(values); });
  return mapBlocks(data, data.samples, [medians](Matrix& values, Index) { values.rowwise() -= medians.transpose(); });
}

std::optional<Lognormal> fitLognormal(const Vector& intensities) {
  std::vector<double> sorted = present(intensities);
  std::ranges::sort(sorted);
  constexpr Index kPoints = 101;
  const Array probabilities = Array::LinSpaced(kPoints, 0.25, 0.75);
  const Array observed = probabilities.unaryExpr([&](double p) { return sortedQuantile(sorted, p); });
  const Array expected = probabilities.unaryExpr([](double p) { return normalQuantile(p); });
  const double spread = observed[kPoints - 1] - observed[0];
  if (!(spread > 0)) return std::nullopt;

  // gamma lies below the lower quartile, by exp(depth) interquartile ranges.
  const auto modelAt = [&](double depth) {
    const double gamma = observed[0] - spread * std::exp(depth);
    const double sigma =
        std::log((observed[kPoints - 1] - gamma) / (observed[0] - gamma)) / (2 * expected[kPoints - 1]);
    return Lognormal{gamma, std::log(observed[kPoints / 2] - gamma), sigma};
  };
  const auto misfit = [&](double depth) {
    const auto [gamma, mu, sigma] = modelAt(depth);
    return (((observed - gamma).log() - mu) / sigma - expected).square().sum();
  };
  return modelAt(boost::math::tools::brent_find_minima(misfit, -8.0, 6.0, 30).first);
}

Blocks lognormalScores(const Blocks& data, const Names& samples) {
  std::vector<Lognormal> models(data.samples);
  forEachSample(data, [&](Vector& values, Index j) {
    const auto model = fitLognormal(values);
    if (!model) throw InputError(say("lognormalFails", samples[j]));
    models[j] = *model;
  });
  return mapBlocks(data, data.samples, [models](Matrix& values, Index) {
    for (Index j = 0; j < values.cols(); ++j) {
      const auto [gamma, mu, sigma] = models[j];
      for (double& x : values.col(j)) x = x > gamma ? (std::log(x - gamma) - mu) / sigma : kMissing;
    }
  });
}

}  // namespace dpca
