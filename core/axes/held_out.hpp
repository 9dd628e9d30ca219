#pragma once

#include "core/axes/fit.hpp"
#include "core/base/job.hpp"
#include "core/prepare/correct.hpp"

namespace dpca {

/// What is taken out of the data before axes are fitted, and who belongs together.
struct Cleaning {
  std::optional<CorrectOptions> correction;
  Names adjust;
  std::optional<std::string> unit;  ///< Its samples stay together in folds.
};

/// The study, corrected and adjusted by what the plan's training samples alone say.
Study cleaned(Study study, const Plan& plan, const Cleaning& cleaning);

/// Those of `cleaning.adjust` that are really taken out.
Names allowedFor(const Study& study, const Plan& plan, const Cleaning& cleaning);

// A held-out sample is cleaned by estimates whose noise also shaped the axes. Over many items, that
// noise alone would move it towards the group that its batch mostly holds. Two steps prevent this.

/// First, within a fold: the scores that `place` gives the `held` samples, with the cleaned-out columns
/// taken out blind to the groups. That shares no noise with the axes, but takes a part of the groups too.
Matrix placedBlind(const Study& study, const Plan& rest, const Cleaning& cleaning, const Indices& held,
                   const std::function<Matrix(const Indices&)>& place);

/// Then, over all folds: that part is put back. `samples` says whose each row of `scores` is.
Matrix withGroupsRestored(const Study& study, const Plan& plan, const Cleaning& cleaning, const Indices& samples,
                          const Matrix& scores);

/// Two large fits at once would double the memory, and each uses every thread as it is.
Index foldsAtOnce(const Blocks& values);

/// The units of the training samples that have a group, in an order that follows `squares` and the seed.
std::vector<Indices> trainingUnits(const Study& study, const Plan& plan, const Cleaning& cleaning,
                                   const Vector& squares, Index seed);

struct HeldOutOptions {
  Index seed = 1;
  /// Place the held-out samples unadjusted, as those of a later study will be.
  bool asNew = false;
};

/// Each training sample placed on axes that were fitted without it, turned to match the full axes.
/// The correction, the adjustment, the centre and the choice of items are all fitted anew in each
/// fold, so `study` is uncorrected. Missing for a sample that cannot be held out. A sample outside
/// the training set is placed on the full axes.
Job<Projection> heldOutScores(const Study& study, const std::shared_ptr<const Axes>& axes,
                              const Cleaning& cleaning = {}, const HeldOutOptions& options = {});

}  // namespace dpca
