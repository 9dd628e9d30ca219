#include "core/prepare/counts.hpp"

#include <numbers>

#include "core/base/linalg.hpp"
#include "core/base/spectrum.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

Vector librarySizes(const Blocks& counts) {
  return sumOverBlocks(counts, counts.samples, 1, [](Matrix& values, Index, Matrix& total) {
    zeroMissing(values);
    total += values.colwise().sum().transpose();
  });
}

/// The least and greatest value whose rank survives trimming `share` from each end. Ties have
/// their mean rank, so they stay or go together.
std::pair<double, double> trimmedRange(std::vector<double> values, double share) {
  const Index cut = static_cast<Index>(share * static_cast<double>(values.size()));
  const auto edge = [&](auto before, double inward) {
    std::nth_element(values.begin(), values.begin() + cut, values.end(), before);
    const double value = values[cut];
    const auto outside = std::ranges::count_if(values, [&](double x) { return before(x, value); });
    return 2 * outside + std::ranges::count(values, value) + 1 >= 2 * (cut + 1) ? value : std::nextafter(value, inward);
  };
  return {edge(std::less(), kInfinity), edge(std::greater(), -kInfinity)};
}

/// log2 of a sample's TMM factor against a reference.
double logFactor(const Vector& counts, double library, const Vector& reference, double referenceLibrary) {
  std::vector<double> ratios;
  std::vector<double> levels;
  std::vector<double> weights;
  for (Index i = 0; i < counts.size(); ++i) {
    if (!(counts[i] > 0 && reference[i] > 0)) continue;
    const double own = counts[i] / library;
    const double other = reference[i] / referenceLibrary;
    ratios.push_back(std::log2(own / other));
    levels.push_back((std::log2(own) + std::log2(other)) / 2);
    weights.push_back(1 / ((1 - own) / counts[i] + (1 - other) / reference[i]));
  }
  if (ratios.empty()) return 0;
  const auto [lowRatio, highRatio] = trimmedRange(ratios, 0.3);
  const auto [lowLevel, highLevel] = trimmedRange(levels, 0.05);
  double sum = 0;
  double weight = 0;
  for (size_t i = 0; i < ratios.size(); ++i) {
    if (ratios[i] < lowRatio || ratios[i] > highRatio || levels[i] < lowLevel || levels[i] > highLevel) continue;
    sum += weights[i] * ratios[i];
    weight += weights[i];
  }
  return std::isfinite(sum / weight) ? sum / weight : 0;
}

Vector logLibrariesAgainst(const Blocks& counts, const Vector& libraries, const Vector& reference) {
  const std::vector<double> known = present(reference);
  const double referenceLibrary = std::reduce(known.begin(), known.end());
  Vector logs(counts.samples);
  forEachSample(counts, [&](Vector& values, Index j) {
    logs[j] = std::log2(libraries[j]) + logFactor(values, libraries[j], reference, referenceLibrary);
  });
  return logs;
}

/// The sample whose upper quartile is nearest the mean; in very sparse data, the best covered.
Index referenceSample(const Blocks& counts, const Vector& libraries) {
  Vector quartiles(counts.samples);
  Vector coverage(counts.samples);
  forEachSample(counts, [&](Vector& values, Index j) {
    std::vector<double> known = present(values);
    coverage[j] =
        std::transform_reduce(known.begin(), known.end(), 0.0, std::plus(), [](double x) { return std::sqrt(x); });
    quartiles[j] = quantile(known, 0.75) / libraries[j];
  });
  Index best = 0;
  if (median(quartiles) < 1e-20) {
    coverage.maxCoeff(&best);
  } else {
    (quartiles.array() - quartiles.mean()).abs().minCoeff(&best);
  }
  return best;
}

Vector exp2(const Vector& logs) { return (logs.array() * std::numbers::ln2).exp(); }

}  // namespace

Index expressingSamples(Index samples) { return std::max({Index{1}, std::min<Index>(3, samples / 2), samples / 10}); }

Indices expressedItems(const Blocks& counts) {
  const Vector libraries = librarySizes(counts);
  const Vector needed = (libraries * (10 / median(libraries))).cwiseMax(1e-300);
  std::vector<char> expressed(counts.items());
  forEachBlock(counts, [&](Matrix& values, Index first) {
    zeroMissing(values);
    Array samples = Array::Zero(values.rows());
    for (Index j = 0; j < values.cols(); ++j)
      samples += (values.col(j).array() >= needed[j] * (1 - 1e-14)).cast<double>();
    const Vector totals = values.rowwise().sum();
    for (Index i = 0; i < values.rows(); ++i) {
      expressed[first + i] =
          static_cast<char>(totals[i] >= 15 && samples[i] >= static_cast<double>(expressingSamples(counts.samples)));
    }
  });
  return where(counts.items(), [&](Index i) { return expressed[i] != 0; });
}

Vector effectiveLibraries(const Blocks& counts) {
  Vector libraries = librarySizes(counts);
  if (libraries.minCoeff() <= 0) return libraries;
  const Vector logs =
      logLibrariesAgainst(counts, libraries, toMatrix(selectSamples(counts, {referenceSample(counts, libraries)})));
  return exp2(logs.array() - (logs.array() - libraries.array().log() / std::numbers::ln2).mean());
}

Blocks logCpm(const Blocks& counts, const Vector& libraries, double meanLibrary) {
  return mapBlocks(counts, counts.samples, [=](Matrix& values, Index) {
    for (Index j = 0; j < values.cols(); ++j) {
      const double prior = 2 * libraries[j] / meanLibrary;
      const double scale = 1e6 / (libraries[j] + 2 * prior);
      for (double& x : values.col(j)) x = std::log2((x + prior) * scale);
    }
  });
}

FrozenCounts freezeCounts(const Blocks& counts, const Vector& libraries) {
  const Indices all = range(counts.samples);
  FrozenCounts frozen{.pooled = Vector(counts.items()),
                      .meanLibrary = libraries.mean(),
                      .centre = Vector(counts.items()),
                      .slopes = Vector::Zero(counts.items())};
  forEachBlock(counts, [&](Matrix& values, Index first) {
    frozen.pooled.segment(first, values.rows()) = rowMeans(values, all);
  });
  const Vector logs = logLibrariesAgainst(counts, librarySizes(counts), frozen.pooled);
  Matrix gaps = libraries.array().log() / std::numbers::ln2 - logs.array();
  frozen.shift = gaps.mean();
  gaps.array() -= frozen.shift;

  const Blocks profiles =
      mapBlocks(logCpm(counts, exp2(logs), frozen.meanLibrary), counts.samples, [&](Matrix& values, Index first) {
        frozen.centre.segment(first, values.rows()) = rowMeans(values, all);
        standardiseRows(values, false);
      });
  // With few items to a sample, an exact correction would be a wild one for later samples.
  Matrix cross = counts.items() >= 2 * counts.samples ? crossProduct(profiles) : Matrix();
  cross.diagonal().array() += 1e-12 * cross.trace();
  const bool exact = cross.size() > 0 && factorise(cross);
  if (exact) solveFactorised(cross, gaps);
  forEachBlock(profiles, [&](Matrix& values, Index first) {
    if (exact) frozen.slopes.segment(first, values.rows()) = times(values, gaps);
  });
  return frozen;
}

Vector effectiveLibraries(const Blocks& counts, const FrozenCounts& frozen) {
  Vector libraries = librarySizes(counts);
  if (libraries.minCoeff() <= 0) return libraries;
  const Vector logs = logLibrariesAgainst(counts, libraries, frozen.pooled);
  const Vector correction = sumOverBlocks(logCpm(counts, exp2(logs), frozen.meanLibrary), counts.samples, 1,
                                          [&](Matrix& values, Index first, Matrix& total) {
                                            values.colwise() -= frozen.centre.segment(first, values.rows());
                                            zeroMissing(values);
                                            total +=
                                                transposeTimes(values, frozen.slopes.segment(first, values.rows()));
                                          });
  return exp2((logs + correction).array() + frozen.shift);
}

}  // namespace dpca
