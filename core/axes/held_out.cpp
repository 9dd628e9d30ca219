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

Indices outsideTraining(const Plan& plan, Index samples) {
  return where(samples, [&](Index i) { return !std::ranges::binary_search(plan.training, i); });
}

Comparison comparisonOf(const Plan& plan, const Cleaning& cleaning) {
  return {plan.options.group.value_or(""), cleaning.adjust, cleaning.unit, plan.options.trend};
}

/// With the corrected batch among the columns that are taken out.
Comparison takenOut(const Plan& plan, const Cleaning& cleaning) {
  Comparison comparison = comparisonOf(plan, cleaning);
  if (cleaning.correction && !contains(comparison.adjust, cleaning.correction->batch))
    comparison.adjust.push_back(cleaning.correction->batch);
  return comparison;
}

Matrix adjustedScores(const Study& study, const Comparison& comparison, const Indices& samples, const Matrix& scores,
                      const Indices& training) {
  Study rows{.values = toBlocks(scores.transpose())};
  for (const Column& column : study.columns) rows.columns.push_back(subset(column, samples));
  return toMatrix(adjust(std::move(rows), comparison, training).values).transpose();
}

/// samples x the axes, then the coverage and the distance off the axes.
Matrix placedOn(const Axes& axes, const Study& study, const Plan& rest, const Cleaning& cleaning, const Indices& held) {
  Projection placed;
  const Matrix scores = placedBlind(study, rest, cleaning, held, [&](const Indices& samples) {
    placed = project(axes.frame, selectItems(selectSamples(study.values, samples), axes.items));
    return placed.scores;
  });
  Matrix all(scores.rows(), scores.cols() + 2);
  all << scores, placed.coverage.head(scores.rows()), placed.offAxis.head(scores.rows());
  return all;
}

}  // namespace

Study cleaned(Study study, const Plan& plan, const Cleaning& cleaning) {
  if (cleaning.correction) {
    const Indices unknown = outsideTraining(plan, study.values.samples);
    study = correct(std::move(study), *cleaning.correction, unknown);
  }
  return cleaning.adjust.empty() ? study : adjust(std::move(study), comparisonOf(plan, cleaning), plan.training);
}

Names allowedFor(const Study& study, const Plan& plan, const Cleaning& cleaning) {
  return cleaning.adjust.empty() ? Names{} : adjustedFor(study.columns, comparisonOf(plan, cleaning), plan.training);
}

Matrix placedBlind(const Study& study, const Plan& rest, const Cleaning& cleaning, const Indices& held,
                   const std::function<Matrix(const Indices&)>& place) {
  Comparison blind = takenOut(rest, cleaning);
  if (!blind.adjust.empty()) blind.adjust = adjustedFor(study.columns, blind, rest.training);
  if (std::ranges::all_of(blind.adjust, [&](const std::string& name) { return name == blind.unit; }))
    return place(held);
  blind.term.clear();
  Indices samples = held;
  samples.insert(samples.end(), rest.training.begin(), rest.training.end());
  const Indices training = where(std::ssize(samples), [&](Index row) { return row >= std::ssize(held); });
  return adjustedScores(study, blind, samples, place(samples), training).topRows(std::ssize(held));
}

Matrix withGroupsRestored(const Study& study, const Plan& plan, const Cleaning& cleaning, const Indices& samples,
                          const Matrix& scores) {
  Comparison comparison = takenOut(plan, cleaning);
  // A unit's own labels must not move it.
  if (cleaning.unit) std::erase(comparison.adjust, *cleaning.unit);
  const Indices training = where(scores.rows(), [&](Index row) {
    return std::ranges::binary_search(plan.training, samples[row]) && !scores.row(row).array().isNaN().all();
  });
  return comparison.adjust.empty() || training.empty() ? scores
                                                       : adjustedScores(study, comparison, samples, scores, training);
}

Index foldsAtOnce(const Blocks& values) { return values.items() * values.samples > 4'000'000 ? 1 : threadCount(); }

std::vector<Indices> trainingUnits(const Study& study, const Plan& plan, const Cleaning& cleaning,
                                   const Vector& squares, Index seed) {
  return unitsOf(dataOrder(squares, seed), plan.groups,
                 cleaning.unit ? columnNamed(study.columns, *cleaning.unit).codes : Codes{});
}

Job<Projection> heldOutScores(const Study& study, const std::shared_ptr<const Axes>& axes, const Cleaning& cleaning,
                              const HeldOutOptions& options) {
  const Plan& plan = axes->plan;
  const auto units = trainingUnits(
      study, plan, cleaning, sampleSquares(onlySamples(study.values, plan.training), plan.unitVariance), options.seed);
  std::vector<Indices> folds = balancedFolds(units, plan.groups, std::ssize(plan.levels));
  for (Indices& fold : folds) fold = samplesOf(units, fold);
  const Index count = axes->frame.loadings.cols();
  Job<Projection> job{.count = std::ssize(folds), .wave = foldsAtOnce(study.values)};
  const Cleaning shared = options.asNew ? Cleaning{} : cleaning;
  job.trial = [=](Index f) {
    Matrix outcome = Matrix::Constant(std::ssize(folds[f]), count + 2, kMissing);
    try {
      const Plan rest = axes->plan.without(folds[f]);
      const Study corrected = cleaned(study, rest, {.correction = cleaning.correction});
      const Study adjusted = cleaned(corrected, rest, {.adjust = cleaning.adjust, .unit = cleaning.unit});
      const Axes fold = fitAxes(adjusted, rest);
      const Matrix placed = placedOn(fold, options.asNew ? corrected : adjusted, rest, shared, folds[f]);
      outcome << times(placed.leftCols(placed.cols() - 2), alignment(fold, *axes)), placed.rightCols(2);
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
    const Indices unknown = outsideTraining(axes->plan, n);
    if (!unknown.empty() && !options.asNew)
      all(unknown, Eigen::placeholders::all) =
          placedOn(*axes, cleaned(study, axes->plan, cleaning), axes->plan, cleaning, unknown);
    return Projection{withGroupsRestored(study, axes->plan, shared, range(n), all.leftCols(count)), all.col(count),
                      all.col(count + 1)};
  };
  return job;
}

}  // namespace dpca
