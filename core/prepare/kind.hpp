#pragma once

#include "core/table/study.hpp"

namespace dpca {

/// logged: logs already, with zeros for what was not measured.
BOOST_DEFINE_ENUM_CLASS(Preparation, automatic, none, counts, intensities, proteomics, logged, clinical, konishi)

BOOST_DEFINE_ENUM_CLASS(ValueScale, logarithmic, raw, other)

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

/// The preparation that the kind of data calls for. Never automatic or konishi.
Preparation recognise(const Study& study, const Survey& seen);

/// Refuses values that would swamp the rest: a code for "missing", or a few too large for the logs around them.
void requireNoStrays(const Study& study, const Survey& seen, Preparation recognised);
ValueScale scaleOf(Preparation recognised, const Survey& seen);

}  // namespace dpca
