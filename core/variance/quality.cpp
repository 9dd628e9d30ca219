#include "core/variance/quality.hpp"

#include "core/base/parallel.hpp"
#include "core/base/summaries.hpp"
#include "core/design/confounding.hpp"

namespace dpca {
namespace {

constexpr size_t kMostPeers = 30;
constexpr Index kMostMapped = 120;

}  // namespace

Outliers findOutliers(const SampleSpace& space, const Column* group) {
  const Index n = space.factor.cols();
  Outliers result{.distances = Vector::Constant(n, kMissing)};
  if (n < 4) return result;
  const Indices everyone = dataOrder(space.squares, 1);
  std::vector<Indices> groups(group != nullptr ? group->levels.size() : 0);
  for (const Index i : everyone) {
    if (group != nullptr && group->codes[i] != kNone) groups[group->codes[i]].push_back(i);
  }
  const auto peersOf = [&](Index i) -> const Indices& {
    const bool grouped = group != nullptr && group->codes[i] != kNone && groups[group->codes[i]].size() >= 3;
    return grouped ? groups[group->codes[i]] : everyone;
  };
  parallelFor(n, [&](Index i) {
    std::vector<double> distances;
    for (const Index j : peersOf(i)) {
      if (distances.size() == kMostPeers) break;
      if (j != i) distances.push_back((space.factor.col(i) - space.factor.col(j)).norm());
    }
    // The lower median, so that one outlier in three does not make its two peers look odd.
    std::ranges::sort(distances);
    result.distances[i] = distances[(distances.size() - 1) / 2] / std::sqrt(static_cast<double>(space.items));
  });
  const double typical = median(result.distances);
  result.limit = std::max(typical + 3.5 * robustSpread(result.distances), 1.5 * typical);
  // A group that is loose throughout has no outlier.
  result.flagged = where(n, [&](Index i) {
    return result.distances[i] > result.limit && result.distances[i] > 1.5 * median(result.distances(peersOf(i)));
  });
  return result;
}

Quality sampleQuality(const Study& study, const SampleSpace& space, const Components& components, const Column* group,
                      const Column* batch) {
  const Index n = study.values.samples;
  Quality quality{.quantiles = Matrix(5, n), .missing = Vector(n)};
  forEachSample(study.values, [&](Vector& values, Index j) {
    quality.quantiles.col(j) = boxQuantiles(values);
    quality.missing[j] = values.array().isNaN().cast<double>().mean();
  });
  if (batch != nullptr) {
    const auto batches = members(batch->codes, std::ssize(batch->levels));
    quality.missingByBatch.resize(std::ssize(batches));
    for (Index b = 0; b < std::ssize(batches); ++b) quality.missingByBatch[b] = quality.missing(batches[b]).mean();
  }

  const auto codeIn = [](const Column* column, Index i) { return column != nullptr ? column->codes[i] : 0; };
  const Indices order = orderBy(n, [&](Index i) { return std::pair(codeIn(group, i), codeIn(batch, i)); });
  const Index shown = std::min(n, kMostMapped);
  for (Index i = 0; i < shown; ++i) quality.mapped.push_back(order[i * n / shown]);
  quality.correlations = sampleCorrelations(space, quality.mapped);

  quality.weights = components.weights().head(std::min<Index>(10, components.weights().size()));
  const Matrix vectors = components.vectors(quality.weights.size());
  const Indices used = where(std::ssize(study.columns), [&](Index j) { return varies(study.columns[j]); });
  quality.explained.resize(std::ssize(used), vectors.cols());
  for (Index j = 0; j < std::ssize(used); ++j) {
    quality.columns.push_back(study.columns[used[j]].name);
    for (Index k = 0; k < vectors.cols(); ++k)
      quality.explained(j, k) = explainedBy(study.columns[used[j]], vectors.col(k), true);
  }
  return quality;
}

}  // namespace dpca
