#pragma once

// Does a term matter, once the others are allowed for? docs/methods.md has the method.
#include "core/design/comparison.hpp"
#include "core/prepare/sample_space.hpp"
#include "core/table/study.hpp"

namespace dpca {

/// confounded: a column that is allowed for leaves nothing of the term.
/// untestable: there are no replicates to judge it by.
BOOST_DEFINE_ENUM_CLASS(Verdict, separate, notShown, confounded, untestable)

struct TermTest {
  Verdict verdict = Verdict::untestable;
  double p = kMissing;
  bool fewItems = false;  ///< It shows in the strongest items, but not in all together.
  Index tested = 0;       ///< How many samples took part.
  Names untested;         ///< Groups without replicates.
  Names lacking;          ///< Samples without a value for these columns took no part.
  Names confoundedWith;   ///< The columns that leave nothing of the term.
  Names hiddenBy;         ///< Those that leave only a part of it to test.
};

struct TestOptions {
  Index seed = 1;
  bool byItem = true;  ///< False: only the broad test, which does not read the items again.
};

/// `study` is uncorrected, and `space` is its sampleSpace.
TermTest testTerm(const Study& study, const SampleSpace& space, const Comparison& comparison,
                  const TestOptions& options = {});

/// Holm's correction for testing several at once, with the verdicts that follow from it.
std::vector<TermTest> correctedForMany(std::vector<TermTest> tests);

}  // namespace dpca
