#pragma once

#include "core/inference/term_test.hpp"

namespace dpca {

/// Which columns make up a term.
BOOST_DEFINE_ENUM_CLASS(Nature, biology, technical, both)

/// Whole percentages that add up to 100.
struct ShareSummary {
  Index biology = 0, technical = 0, both = 0, unexplained = 0;
  Indices credited;  ///< The terms that count in the first three, largest first.
};

/// A term counts only if its test shows it, so no share that chance explains is credited.
/// `natures` and `tests` have an entry for each share but the last, which is the residual.
ShareSummary summariseShares(const Vector& shares, const std::vector<Nature>& natures,
                             const std::vector<TermTest>& tests);

}  // namespace dpca
