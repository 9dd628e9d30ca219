#pragma once

// Checks on the samples, for a look before any model is fitted.
#include "core/table/study.hpp"
#include "core/variance/components.hpp"

namespace dpca {

struct Outliers {
  /// Per sample: its median distance, as a root mean square over items, to up to 30 others of its
  /// group; or of the study, if the group has fewer than three.
  Vector distances;
  /// The larger of the median plus 3.5 robust standard deviations, and 1.5 times the median.
  double limit = kMissing;
  Indices flagged;  ///< Past the limit, and past 1.5 times the median of their own group.
};

Outliers findOutliers(const SampleSpace& space, const Column* group);

struct Quality {
  Matrix quantiles;  ///< 5 x samples, as boxQuantiles.
  Vector missing;    ///< Per sample: the share of items that it lacks.
  Vector missingByBatch;
  Indices mapped;       ///< Up to 120 samples, by group.
  Matrix correlations;  ///< Among those, after each item is centred.
  Vector weights;       ///< Of up to ten leading components.
  Names columns;
  Matrix explained;  ///< columns x components: adjusted R squared.
};

Quality sampleQuality(const Study& study, const SampleSpace& space, const Components& components, const Column* group,
                      const Column* batch);

}  // namespace dpca
