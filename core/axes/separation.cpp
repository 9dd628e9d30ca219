#include "core/axes/separation.hpp"

#include "core/axes/centroids.hpp"
#include "core/base/summaries.hpp"
#include "core/design/resample.hpp"

namespace dpca {
namespace {

/// Shuffling stops once this many have done as well as the truth (Besag and Clifford 1991).
constexpr Index kEnough = 20;

enum Outcome : std::uint8_t { kAccuracy, kMargin, kSameGroups };

Matrix outcomeOf(const Performance& performance, bool sameGroups) {
  return Eigen::Vector3d(performance.accuracy, performance.margin, sameGroups ? 1 : 0);
}

/// The margin settles ties. After a correction that protects the groups, shuffles often score 100% too.
Index asGood(const std::vector<Matrix>& outcomes) {
  const Matrix& truth = outcomes[0];
  return std::count_if(outcomes.begin() + 1, outcomes.end(), [&](const Matrix& outcome) {
    const double lead = truth(kAccuracy) - outcome(kAccuracy);
    return outcome(kSameGroups) == 1 ||
           !(lead > 1e-9 || (lead > -1e-9 && truth(kMargin) - outcome(kMargin) > 1e-6 * std::abs(truth(kMargin))));
  });
}

/// Items centred, and scaled if asked, over the samples that take part. Gaps stay gaps.
Blocks standardised(const Blocks& data, const Indices& samples, bool unitVariance) {
  return mapBlocks(data, data.samples, [=](Matrix& values, Index) {
    values.array().colwise() -= rowMeans(values, samples);
    if (unitVariance) values.array().colwise() /= rowMoments(values, samples).variance().sqrt().eval();
  });
}

/// The study with the labels that a correction reads moved as the groups were.
Study relabelled(Study study, const CorrectOptions& correction, const Indices& source) {
  Names seen = correction.keep;
  if (correction.group) seen.push_back(*correction.group);
  const std::vector<Column> original = study.columns;
  for (const std::string& name : seen)
    study.columns[columnIndex(original, name)] = subset(columnNamed(original, name), source);
  return study;
}

Separation summarise(Separation result, const std::vector<Matrix>& outcomes, bool corrected) {
  result.accuracy = outcomes[0](kAccuracy);
  result.shuffles = std::ssize(outcomes) - 1;
  const auto shuffles = static_cast<double>(result.shuffles);
  const auto matched = static_cast<double>(asGood(outcomes));
  result.p = asGood(outcomes) == kEnough ? matched / shuffles : (matched + 1) / (shuffles + 1);
  Matrix all(3, result.shuffles);
  for (Index i = 0; i < result.shuffles; ++i) all.col(i) = outcomes[i + 1];
  const Array means = rowMeans(all, range(result.shuffles));
  if (corrected) result.chance = means[kAccuracy];
  result.verdict = means[kSameGroups] >= 0.04 ? Verdict::tooFew : Verdict::notShown;
  if (result.p < 0.05) result.verdict = Verdict::separate;
  result.overlapping = !corrected && result.accuracy - result.chance < (1 - result.chance) / 3;
  result.reversed = !corrected && result.accuracy < result.chance;
  return result;
}

}  // namespace

Job<Separation> testSeparation(const Study& study, const Plan& plan, const std::optional<CorrectOptions>& correction,
                               const ValidationOptions& options, const SampleSpace* space) {
  const Index n = study.values.samples;
  const Index groupCount = std::ssize(plan.levels);
  const Codes subjects = subjectCodes(study, options);
  const Indices replicates = unitsPerGroup(unitsOf(range(n), plan.groups, subjects), plan.groups, groupCount);
  Codes groups = plan.groups;
  std::ranges::replace_if(groups, [&](Index group) { return group != kNone && replicates[group] < 2; }, kNone);
  const Indices samples = where(n, [&](Index i) { return groups[i] != kNone; });
  const auto tested = std::ranges::count_if(replicates, [](Index count) { return count > 1; });
  Separation result{.untested = pick(plan.levels, where(groupCount, [&](Index g) { return replicates[g] == 1; }))};
  const Codes batches = correction ? columnNamed(study.columns, correction->batch).codes : Codes{};
  if (correction && tested > 1 &&
      levelCount(crossed(groups, batches)) == levelCount(renumbered(pick(batches, samples))))
    result.verdict = Verdict::confounded;
  // With duplicates only, a fold's ANOVA would have no residual.
  if (tested < 2 || result.verdict == Verdict::confounded ||
      (plan.options.anova && !study.probes && std::ranges::max(replicates) < 3)) {
    return {.summarise = [result](const std::vector<Matrix>&) { return result; }};
  }
  result.chance = 1 / static_cast<double>(tested);

  const bool repeatCorrection = correction && seesLabels(*correction);
  const Study fixed = correction ? correct(study, *correction) : study;
  const auto test = plan.options.anova ? std::make_shared<const ItemTest>(fixed, *plan.options.anova) : nullptr;
  const Blocks used = onlySamples(study.values, samples);
  const bool spaceServes =
      space != nullptr && !correction && std::ssize(samples) == n && plan.unitVariance == study.unitVariance;
  const auto units = unitsOf(
      dataOrder(spaceServes ? space->squares : sampleSquares(used, plan.unitVariance), options.seed), groups, subjects);
  // Unless items are chosen, only the samples' inner products matter.
  Blocks data;
  if (test && !repeatCorrection) {
    data = cachedIfSmall(standardised(fixed.values, samples, plan.unitVariance));
  } else if (!repeatCorrection) {
    data = toBlocks(spaceServes ? space->factor
                                : sampleSpace(onlySamples(fixed.values, samples), plan.unitVariance).factor);
  }
  // The same holds for a correction that is one linear map of every item's values.
  Study correctable = study;
  if (repeatCorrection && traitsOf(correction->method).linear && !test && !plan.unitVariance && !hasGaps(study.values))
    correctable.values = toBlocks(sampleSpace(study.values, false).factor);
  const double work = static_cast<double>(repeatCorrection || test ? correctable.values.items() : data.items()) *
                      static_cast<double>(n) * static_cast<double>(groupCount + (repeatCorrection || test ? 30 : 10));

  Job<Separation> job{.count = work < 2e6 ? 1000 : 200, .wave = waveFor(work)};
  job.trial = [=, unitVariance = plan.unitVariance, truth = renumbered(groups)](Index trial) -> Matrix {
    Random random(options.seed, trial);
    const Indices source = trial == 0 ? range(n) : shuffleLabels(units, groups, batches, random);
    const Labelling labels{pick(groups, source), groupCount, units};
    const bool same = renumbered(labels.groups) == truth;
    if (!repeatCorrection) return outcomeOf(classifyHeldOut(data, labels, test.get()), same);
    try {
      CorrectOptions shuffled = *correction;
      shuffled.guarded = shuffled.givenUp = {};
      const Study corrected = correct(relabelled(correctable, shuffled, source), shuffled);
      return outcomeOf(classifyHeldOut(standardised(corrected.values, samples, unitVariance), labels, test.get()),
                       same);
    } catch (const InputError&) {
      // A shuffle that cannot be corrected counts against the groups.
      return outcomeOf({}, same);
    }
  };
  job.settled = [](const std::vector<Matrix>& outcomes) { return asGood(outcomes) == kEnough; };
  job.summarise = [result, corrected = correction.has_value()](const std::vector<Matrix>& outcomes) {
    return summarise(result, outcomes, corrected);
  };
  return job;
}

}  // namespace dpca
