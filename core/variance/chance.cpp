#include "core/variance/chance.hpp"

#include "core/base/summaries.hpp"
#include "core/design/resample.hpp"

namespace dpca {
namespace {

/// Of 39 shuffles, the second largest is exceeded by chance exactly one time in twenty.
constexpr Index kShuffles = 39;
constexpr RemlOptions kOneStart{.thorough = false};

Vector secondLargest(const std::vector<Matrix>& outcomes) {
  Vector marks(outcomes[0].rows());
  for (Index k = 0; k < marks.size(); ++k) {
    std::vector<double> shares;
    shares.reserve(outcomes.size());
    for (const Matrix& outcome : outcomes) shares.push_back(outcome(k));
    std::ranges::sort(shares, std::greater());
    marks[k] = shares[1];
  }
  return marks;
}

}  // namespace

Job<ChanceShares> chanceShares(const Study& study, const std::shared_ptr<const SampleSpace>& space, const Model& whole,
                               const std::optional<Model>& classic, const std::optional<CorrectOptions>& correction,
                               const ChanceOptions& options) {
  const Codes batches = correction ? columnNamed(study.columns, correction->batch).codes : Codes{};
  const Indices order = dataOrder(space->squares, options.seed);
  const bool withClassic = classic && std::min(study.values.samples, space->items) <= 300 &&
                           remlDesign(*classic).columns() <= 400 && space->items > 2;
  const auto components = std::make_shared<const Components>(space, options.form);
  const auto responses = std::make_shared<const Responses>(responsesOf(study.values, *space));
  const Index first = std::ssize(whole.shareNames());
  const Index second = withClassic ? std::ssize(classic->shareNames()) : 0;

  Job<ChanceShares> job{.count = kShuffles, .wave = threadCount()};
  job.trial = [=](Index trial) -> Matrix {
    Random random(options.seed, trial + 1);
    // Moving the data against the sheet is a shuffle of the sheet that keeps its design.
    const Indices source = shuffleWithin(order, batches, random);
    const auto sharesIn = [&](const Responses& values, const Components& axes, const Indices& rows) {
      Vector shares(first + second);
      shares.head(first) =
          wholeMatrix({values.values(rows, Eigen::placeholders::all), values.excess}, whole, kOneStart).shares;
      if (!withClassic) return shares;
      Model moved = *classic;
      moved.samples = pick(rows, moved.samples);
      shares.tail(second) = classicPvca(axes, moved, options.threshold, kOneStart).shares;
      return shares;
    };
    if (!correction) return sharesIn(*responses, *components, source);
    Study shuffled = study;
    shuffled.values = selectSamples(study.values, source);
    const Blocks values = correct(shuffled, *correction).values;
    const auto corrected = std::make_shared<const SampleSpace>(sampleSpace(values, study.unitVariance));
    return sharesIn(responsesOf(values, *corrected), Components(corrected, options.form), range(values.samples));
  };
  job.summarise = [=](const std::vector<Matrix>& outcomes) {
    const Vector marks = secondLargest(outcomes);
    return ChanceShares{marks.head(first), marks.tail(second), kShuffles};
  };
  return job;
}

}  // namespace dpca
