#include "core/variance/chance.hpp"

#include "core/base/summaries.hpp"
#include "core/design/resample.hpp"

namespace dpca {
namespace {

/// Of 39 shuffles, the second largest is exceeded by chance exactly one time in twenty.
constexpr Index kShuffles = 39;
constexpr RemlOptions kOneStart{.thorough = false};

Vector secondLargest(const std::vector<Matrix>& outcomes, Index column) {
  Vector marks(outcomes[0].rows());
  for (Index k = 0; k < marks.size(); ++k) {
    std::vector<double> shares;
    shares.reserve(outcomes.size());
    for (const Matrix& outcome : outcomes) shares.push_back(outcome(k, column));
    std::ranges::sort(shares, std::greater());
    marks[k] = shares[1];
  }
  return marks;
}

}  // namespace

Job<ChanceShares> chanceShares(const Study& study, const std::shared_ptr<const SampleSpace>& space, const Model& model,
                               const std::optional<CorrectOptions>& correction, const ChanceOptions& options) {
  const Index n = study.values.samples;
  const Codes same(n, 0);
  const Codes batches = correction ? columnNamed(study.columns, correction->batch).codes : Codes{};
  Codes modelled(n, kNone);
  for (const Index i : model.samples) modelled[i] = 0;
  const auto units = unitsOf(dataOrder(space->squares, options.seed), modelled, {});
  const bool withClassic = std::min(n, space->items) <= 300 && remlDesign(model).columns() <= 400 && space->items > 2;
  const auto components = std::make_shared<const Components>(space, options.form);

  Job<ChanceShares> job{.count = kShuffles, .wave = threadCount()};
  job.trial = [=](Index trial) {
    Random random(options.seed, trial + 1);
    const Indices source = shuffleLabels(units, same, batches, random);
    // Moving the data against the sheet is a shuffle of the sheet that keeps its design.
    const auto sharesIn = [&](const SampleSpace& data, const Components& axes, const Model& fitted) {
      Matrix shares(std::ssize(model.shareNames()), withClassic ? 2 : 1);
      shares.col(0) = wholeMatrix(data, fitted, kOneStart).shares;
      if (withClassic) shares.col(1) = classicPvca(axes, fitted, options.threshold, kOneStart).shares;
      return shares;
    };
    if (!correction) {
      Model moved = model;
      moved.samples = pick(source, model.samples);
      return sharesIn(*space, *components, moved);
    }
    Study shuffled = study;
    shuffled.values = selectSamples(study.values, source);
    const auto corrected =
        std::make_shared<const SampleSpace>(sampleSpace(correct(shuffled, *correction).values, study.unitVariance));
    return sharesIn(*corrected, Components(corrected, options.form), model);
  };
  job.summarise = [=](const std::vector<Matrix>& outcomes) {
    return ChanceShares{secondLargest(outcomes, 0), withClassic ? secondLargest(outcomes, 1) : Vector(), kShuffles};
  };
  return job;
}

}  // namespace dpca
