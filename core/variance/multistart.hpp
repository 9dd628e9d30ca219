#pragma once

#include "core/variance/optimiser.hpp"

namespace dpca {

/// The best optimum that is found from `best` and from other starts. Optima differ in which term
/// takes a variance that several could explain, so the starts move variance between terms.
LocalOptimum bestOptimum(const RemlDesign& design, RemlOptimiser& optimiser, LocalOptimum best);

}  // namespace dpca
