#pragma once

#include "core/table/study.hpp"

namespace dpca {

BOOST_DEFINE_ENUM_CLASS(Preparation, automatic, none, counts, intensities, proteomics, clinical, konishi)

BOOST_DEFINE_ENUM_CLASS(ValueScale, logarithmic, raw, other)

/// No log of a measurement is larger.
constexpr double kLargestLog = 45;

/// What one pass over the values shows.
struct Survey {
  Indices measuredItems, measuredSamples;  ///< Those with any value.
  double missing = 0;                      ///< How many values are.
  double lowest = kInfinity, highest = -kInfinity;
  std::vector<double> sample;  ///< Some 50,000 values from all over, ascending.
};

Survey survey(const Blocks& data);

/// The preparation that the kind of data calls for. Never automatic or konishi.
Preparation recognise(const Study& study, const Survey& seen);

ValueScale scaleOf(Preparation recognised, const Survey& seen);

}  // namespace dpca
