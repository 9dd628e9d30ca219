#pragma once

#include "core/axes/held_out.hpp"
#include "core/prepare/correct.hpp"
#include "core/prepare/sample_space.hpp"

namespace dpca {

/// tooFew: so many shuffles give the true groups back that p cannot fall below 0.05.
/// confounded: each corrected batch holds one group, so no shuffle changes anything.
BOOST_DEFINE_ENUM_CLASS(Verdict, separate, notShown, tooFew, confounded, untestable)

struct Separation {
  Verdict verdict = Verdict::untestable;
  double p = kMissing;
  double accuracy = kMissing;  ///< Held-out and balanced.
  /// One over the number of groups; after a correction, the mean accuracy of the shuffles.
  double chance = kMissing;
  bool overlapping = false;  ///< Accuracy is under a third of the way from chance to perfect.
  bool reversed = false;     ///< It is below chance, as under an uncorrected, balanced batch.
  Index shuffles = 0;
  Names untested;  ///< Training groups without the replicates that the test needs.
};

/// A permutation test of the held-out accuracy, which repeats every step that saw the labels.
/// `study` is before correction; with one, labels are shuffled within batches. `space`, if given,
/// is sampleSpace of `study`, and saves work.
Job<Separation> testSeparation(const Study& study, const Plan& plan, const std::optional<CorrectOptions>& correction,
                               const ValidationOptions& options, const SampleSpace* space = nullptr);

}  // namespace dpca
