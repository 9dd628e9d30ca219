#pragma once

#include "core/variance/climb.hpp"

namespace dpca {

/// The highest peak that is found from `best` and from other starts. Peaks differ in which term
/// takes a variance that several could explain, so the starts move variance between terms.
Peak highestPeak(const RemlDesign& design, Climber& climber, Peak best);

}  // namespace dpca
