#pragma once

#include "core/base/blocks.hpp"

namespace dpca {

/// No log of a measurement is larger.
constexpr double kLargestLog = 45;

/// What one pass over the values shows.
struct Survey {
  Indices measuredItems, measuredSamples;  ///< Those with any value; for a sample of amounts, any but zero.
  double missing = 0;                      ///< How many values are.
  double lowest = kInfinity, highest = -kInfinity;
  Index largeItems = 0;        ///< Those with several values that are too large to be logs.
  std::vector<double> sample;  ///< Some 10,000 values from all over, ascending.
};

Survey survey(const Blocks& data);

}  // namespace dpca
