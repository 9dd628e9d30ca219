#include "core/axes/held_out.hpp"

#include "core/base/linalg.hpp"
#include "core/base/spectrum.hpp"
#include "core/design/resample.hpp"
#include "core/prepare/adjust.hpp"
#include "core/prepare/sample_space.hpp"

namespace dpca {
namespace {

/// The rotation that best turns a fold's axes into the full ones (orthogonal Procrustes).
Matrix alignment(const Axes& fold, const Axes& full) {
  Indices inFold;
  Indices inFull;
  for (size_t a = 0, b = 0; a < fold.items.size(); ++a) {
    while (b < full.items.size() && full.items[b] < fold.items[a]) ++b;
    if (b == full.items.size() || full.items[b] != fold.items[a]) continue;
    inFold.push_back(static_cast<Index>(a));
    inFull.push_back(static_cast<Index>(b));
  }
  const auto all = Eigen::placeholders::all;
  const Matrix overlap = transposeTimes(fold.frame.loadings(inFold, all), full.frame.loadings(inFull, all));
  const Svd svd(toBlocks(overlap));
  if (svd.rank() == 0) return Matrix::Zero(overlap.rows(), overlap.cols());
  return timesTranspose(svd.left(svd.rank()), svd.right(svd.rank()));
}

Comparison comparisonOf(const Plan& plan, const Cleaning& cleaning) {
  return {plan.options.group.value_or(""), cleaning.adjust, cleaning.unit, plan.options.trend};
}

}  // namespace

Study cleaned(Study study, const Plan& plan, const Cleaning& cleaning) {
  if (cleaning.correction) {
    const Indices unknown =
        where(study.values.samples, [&](Index i) { return !std::ranges::binary_search(plan.training, i); });
    study = correct(std::move(study), *cleaning.correction, unknown);
  }
  return cleaning.adjust.empty() ? study : adjust(std::move(study), comparisonOf(plan, cleaning), plan.training);
}

Names allowedFor(const Study& study, const Plan& plan, const Cleaning& cleaning) {
  return cleaning.adjust.empty() ? Names{} : adjustedFor(study.columns, comparisonOf(plan, cleaning), plan.training);
}

std::vector<Indices> trainingUnits(const Study& study, const Plan& plan, const Cleaning& cleaning,
                                   const Vector& squares, Index seed) {
  return unitsOf(dataOrder(squares, seed), plan.groups,
                 cleaning.unit ? columnNamed(study.columns, *cleaning.unit).codes : Codes{});
}

Job<Projection> heldOutScores(const Study& study, std::shared_ptr<const Axes> axes, const Cleaning& cleaning,
                              const HeldOutOptions& options) {
  const Plan& plan = axes->plan;
  const auto units = trainingUnits(
      study, plan, cleaning, sampleSquares(onlySamples(study.values, plan.training), plan.unitVariance), options.seed);
  std::vector<Indices> folds = balancedFolds(units, plan.groups, std::ssize(plan.levels));
  for (Indices& fold : folds) fold = samplesOf(units, fold);
  const Index count = axes->frame.loadings.cols();
  // Two large fits at once would double the memory, and each uses every thread as it is.
  Job<Projection> job{.count = std::ssize(folds),
                      .wave = study.values.items() * study.values.samples > 4'000'000 ? 1 : threadCount()};
  job.trial = [=, axes = std::move(axes)](Index f) {
    Matrix outcome = Matrix::Constant(std::ssize(folds[f]), count + 2, kMissing);
    try {
      const Plan rest = axes->plan.without(folds[f]);
      const Study corrected = cleaned(study, rest, {.correction = cleaning.correction});
      const Study adjusted = cleaned(corrected, rest, {.adjust = cleaning.adjust, .unit = cleaning.unit});
      const Axes fold = fitAxes(adjusted, rest);
      const Blocks held = selectSamples((options.asNew ? corrected : adjusted).values, folds[f]);
      const Projection placed = project(fold.frame, selectItems(held, fold.items));
      outcome << times(placed.scores, alignment(fold, *axes)), placed.coverage, placed.offAxis;
    } catch (const InputError&) {
      // Without these samples there are no axes, so they have no held-out place.
      return outcome;
    }
    return outcome;
  };
  job.summarise = [=, n = study.values.samples](const std::vector<Matrix>& outcomes) {
    Matrix all = Matrix::Constant(n, count + 2, kMissing);
    for (size_t f = 0; f < folds.size(); ++f) {
      for (Index i = 0; i < std::ssize(folds[f]); ++i) {
        if (std::isnan(all(folds[f][i], 0))) all.row(folds[f][i]) = outcomes[f].row(i);
      }
    }
    return Projection{all.leftCols(count), all.col(count), all.col(count + 1)};
  };
  return job;
}

}  // namespace dpca
