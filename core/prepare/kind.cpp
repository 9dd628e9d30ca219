#include "core/prepare/kind.hpp"

#include "core/base/parallel.hpp"
#include "core/base/summaries.hpp"
#include "core/base/vocabulary.hpp"

namespace dpca {
namespace {

/// Few variables whose sizes and spreads differ tenfold, or many that name their units.
bool hasMixedUnits(const Study& study) {
  const Names& names = study.items->names;
  if (names.size() < 2 || names.size() > 1000) return false;
  const auto withUnits = std::ranges::count_if(names, namesAUnit);
  if (names.size() > 40 && 3 * withUnits < std::ssize(names)) return false;
  if (study.values.samples < 2) return withUnits > 0;
  const Moments moments = rowMoments(toMatrix(study.values), range(study.values.samples));
  const auto ratio = [](const Array& values) {
    return values.maxCoeff<Eigen::PropagateNumbers>() / (values > 0).select(values, kInfinity).minCoeff();
  };
  const Array variance = moments.variance();
  const double sizes = ratio((moments.mean.square() + variance).sqrt());
  return ratio(variance.sqrt()) > (withUnits > 1 ? 2 : 10) && (sizes > 10 || withUnits > 1);
}

}  // namespace

Survey survey(const Blocks& data) {
  struct Part {
    Array perItem, perSample;
    double lowest = kInfinity, highest = -kInfinity;
    std::vector<double> sample;
  };
  const auto values = static_cast<double>(data.items()) * static_cast<double>(data.samples);
  const auto stride = static_cast<Index>(values / 50'000) | 1;
  std::vector<Part> parts(data.count());
  parallelFor(data.count(), [&](Index k) {
    const Matrix block = data.read(k);
    Part& part = parts[k];
    part.perItem.setZero(block.rows());
    part.perSample.setZero(block.cols());
    if (block.size() == 0) return;
    if (std::isnan(block.sum())) {
      const Eigen::ArrayXXd gaps = block.array().isNaN().cast<double>();
      part.perItem = gaps.rowwise().sum();
      part.perSample = gaps.colwise().sum();
    }
    part.lowest = block.minCoeff<Eigen::PropagateNumbers>();
    part.highest = block.maxCoeff<Eigen::PropagateNumbers>();
    for (Index at = k % stride; at < block.size(); at += stride) {
      if (!std::isnan(block(at))) part.sample.push_back(block(at));
    }
  });
  Survey seen;
  Array perSample = Array::Zero(data.samples);
  for (Index k = 0; k < data.count(); ++k) {
    const Part& part = parts[k];
    for (Index i = 0; i < part.perItem.size(); ++i) {
      if (part.perItem[i] < static_cast<double>(data.samples)) seen.measuredItems.push_back(data.starts[k] + i);
    }
    perSample += part.perSample;
    seen.lowest = std::fmin(seen.lowest, part.lowest);
    seen.highest = std::fmax(seen.highest, part.highest);
    seen.sample.insert(seen.sample.end(), part.sample.begin(), part.sample.end());
  }
  seen.measuredSamples = where(data.samples, [&](Index j) { return perSample[j] < static_cast<double>(data.items()); });
  seen.missing = perSample.sum();
  std::ranges::sort(seen.sample);
  return seen;
}

ValueScale scaleOf(Preparation recognised, const Survey& seen) {
  if (recognised == Preparation::clinical) return ValueScale::other;
  if (recognised != Preparation::none) return ValueScale::raw;
  return seen.highest > kLargestLog ? ValueScale::other : ValueScale::logarithmic;
}

Preparation recognise(const Study& study, const Survey& seen) {
  const bool large = seen.highest > kLargestLog;
  if (study.origin.proteomics) return large ? Preparation::proteomics : Preparation::none;

  const std::span positive(std::ranges::upper_bound(seen.sample, 0.0), seen.sample.end());
  const double typical = sortedQuantile(positive, 0.5);
  const auto wholes = std::ranges::count_if(positive, [](double x) { return x == std::round(x); });
  const bool integers = wholes == std::ssize(positive) && seen.lowest >= 0;
  const bool clinicalShape = study.origin.samplesInRows || std::ranges::any_of(study.items->names, namesAUnit);
  if ((clinicalShape || (large && !integers && seen.lowest >= 0 && study.values.items() <= 20)) && hasMixedUnits(study))
    return Preparation::clinical;
  if (!large || positive.empty()) return Preparation::none;

  // Raw measurements have a long right tail, whatever their unit.
  const double middle = sortedQuantile(seen.sample, 0.5);
  const double high = sortedQuantile(seen.sample, 0.99);
  const bool skewed = high - middle > 4 * (middle - sortedQuantile(seen.sample, 0.02)) && high > 3 * middle;
  // Estimated counts, from salmon or RSEM, are still whole numbers in good part.
  const bool estimated = seen.lowest == 0 && 10 * wholes > 3 * std::ssize(positive) && skewed && positive[0] < 5;
  const bool likeArrays = seen.lowest >= 15 && study.values.items() > 5000;
  if ((integers || estimated) && typical < 5e4 && !likeArrays) return Preparation::counts;
  if (!skewed) return Preparation::none;
  return seen.lowest == 0 && typical > 1e3 && positive[0] > 10 ? Preparation::proteomics : Preparation::intensities;
}

}  // namespace dpca
