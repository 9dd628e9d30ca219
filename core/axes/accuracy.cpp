#include "core/axes/accuracy.hpp"

#include "core/axes/anova.hpp"
#include "core/base/linalg.hpp"
#include "core/base/summaries.hpp"
#include "core/design/resample.hpp"

namespace dpca {
namespace {

/// A training unit's samples in one group.
struct Cell {
  Index group;
  Indices samples;
};

std::vector<Cell> cellsOf(const std::vector<Indices>& units, const Codes& groups) {
  std::vector<Cell> cells;
  for (const Indices& unit : units) {
    std::map<Index, Indices> byGroup;
    for (const Index i : unit) {
      if (groups[i] != kNone) byGroup[groups[i]].push_back(i);
    }
    for (auto& [group, samples] : byGroup) cells.push_back({group, std::move(samples)});
  }
  return cells;
}

/// A row per held-out sample with its inner products with the groups' sums; then the sums' squared
/// lengths, and the part of those that comes from within cells.
Matrix innerProducts(const Study& study, const Plan& plan, const std::vector<Cell>& cells, const Indices& held) {
  const Index count = std::ssize(held);
  const Index groups = std::ssize(plan.levels);
  const ItemTest test(study, plan.options.anova.value_or(1));
  return parallelSum(study.values.count(), count + 2, groups, [&](Index k, Matrix& total) {
    if (study.values.size(k) == 0) return;
    Matrix values = study.values.read(k);
    Array scale = Array::Ones(values.rows());
    if (plan.options.anova) scale = test.passes(k, values, plan.training, plan.groups, groups);
    if (plan.unitVariance) scale /= rowMoments(values, plan.training).variance().sqrt();
    values.array().colwise() -= rowMeans(values, plan.training);
    values.array().colwise() *= scale.isFinite().select(scale, 0);
    zeroMissing(values);
    Matrix sums = Matrix::Zero(values.rows(), groups);
    for (const auto& [group, samples] : cells) {
      const Vector sum = values(Eigen::placeholders::all, samples).rowwise().sum();
      sums.col(group) += sum;
      total(count + 1, group) += sum.squaredNorm();
    }
    total.topRows(count) += transposeTimes(values(Eigen::placeholders::all, held), sums);
    total.row(count) += sums.colwise().squaredNorm();
  });
}

/// held-out samples x groups: the squared distance to each centroid, about the sample's mean of them. Missing for an
/// empty group.
Matrix distancesFrom(const Matrix& products, const std::vector<Cell>& cells) {
  Array size = Array::Zero(products.cols());
  Array pairs = size;
  for (const auto& [group, samples] : cells) {
    size[group] += static_cast<double>(samples.size());
    pairs[group] -= std::pow(static_cast<double>(samples.size()), 2);
  }
  pairs += size.square();
  // A centroid's squared length is taken between different units only, so its own noise does not
  // push it away. A group with one unit left borrows the others' noise.
  const Array squares = products.row(products.rows() - 2);
  const Array plain = squares / size.square();
  const Array clean = (squares - products.row(products.rows() - 1).transpose().array()) / pairs;
  const double noise = (pairs > 0).select((plain - clean) * size, 0).sum() /
                       static_cast<double>(std::max<Index>(1, (pairs > 0).count()));
  const Array lengths = (size > 0).select((pairs > 0).select(clean, plain - noise / size), kMissing);

  Matrix distances =
      (-2 * (products.topRows(products.rows() - 2).array().rowwise() / size.max(1).transpose())).rowwise() +
      lengths.transpose();
  distances.array().colwise() -= rowMeans(distances, range(distances.cols()));
  return distances;
}

double balancedAccuracy(const Matrix& distances, const Codes& truth) {
  Array hits = Array::Zero(distances.cols());
  Array tries = hits;
  for (Index i = 0; i < distances.rows(); ++i) {
    const Array own = distances.row(i);
    if (std::isnan(own[truth[i]])) continue;
    // A tie, as when no item was chosen, shares the credit.
    const double least = own.minCoeff<Eigen::PropagateNumbers>();
    const auto nearest = own <= least + 1e-10 * std::abs(least);
    hits[truth[i]] += nearest[truth[i]] ? 1 / static_cast<double>(nearest.count()) : 0;
    ++tries[truth[i]];
  }
  return (hits / tries.max(1)).sum() / tries.min(1).sum();
}

}  // namespace

Job<Accuracy> heldOutAccuracy(const Study& study, const SampleSpace& space, const Plan& all, const Cleaning& cleaning,
                              Index seed) {
  const Index n = study.values.samples;
  const Index groups = std::ssize(all.levels);
  const Indices replicates =
      unitsPerGroup(trainingUnits(study, all, cleaning, space.squares, seed), all.groups, groups);
  const Plan plan =
      all.without(where(n, [&](Index i) { return all.groups[i] == kNone || replicates[all.groups[i]] < 2; }));
  const auto tested = std::ranges::count_if(replicates, [](Index count) { return count > 1; });
  if (tested < 2) return {.summarise = [](const std::vector<Matrix>&) { return Accuracy{}; }};
  const bool everyone = std::ssize(plan.training) == n;
  const auto units = trainingUnits(
      study, plan, cleaning,
      everyone ? space.squares : sampleSquares(onlySamples(study.values, plan.training), study.unitVariance), seed);
  const std::vector<Indices> folds = balancedFolds(units, plan.groups, groups);

  // Where every step is one linear map of each item, only the samples' inner products matter.
  Study data = study;
  if (!space.gaps && !plan.options.anova && !plan.unitVariance && !study.unitVariance) {
    data.values = toBlocks(space.factor);
    data.probes = nullptr;
  }
  Job<Accuracy> job{.count = std::ssize(folds), .wave = foldsAtOnce(data.values)};
  job.trial = [=](Index f) {
    const Indices held = samplesOf(units, folds[f]);
    const Plan rest = plan.without(held);
    const std::vector<Cell> cells = cellsOf(units, rest.groups);
    if (cells.empty()) return Matrix::Constant(std::ssize(held), groups, kMissing).eval();
    const Study clean = cleaned(data, rest, cleaning);
    return placedBlind(study, rest, cleaning, held, [&](const Indices& samples) {
      return distancesFrom(innerProducts(clean, rest, cells, samples), cells);
    });
  };
  job.summarise = [=](const std::vector<Matrix>& outcomes) {
    Indices samples;
    Matrix byColumn(groups, 0);
    for (size_t f = 0; f < folds.size(); ++f) {
      std::ranges::copy(samplesOf(units, folds[f]), std::back_inserter(samples));
      appendColumns(byColumn, outcomes[f].transpose());
    }
    const Matrix distances = withGroupsRestored(study, plan, cleaning, samples, byColumn.transpose());
    Accuracy result{balancedAccuracy(distances, pick(plan.groups, samples)), 1 / static_cast<double>(tested)};
    result.overlapping = result.accuracy - result.chance < (1 - result.chance) / 2;
    return result;
  };
  return job;
}

}  // namespace dpca
