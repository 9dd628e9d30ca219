#pragma once

#include "core/axes/held_out.hpp"
#include "core/prepare/sample_space.hpp"

namespace dpca {

/// How far apart the groups are. It says nothing of whether they differ at all.
struct Accuracy {
  double accuracy = kMissing;  ///< Held-out, and a mean over the groups.
  double chance = kMissing;    ///< One over their number.
  bool overlapping = false;    ///< It is under half of the way from chance to perfect.
};

/// How well the nearest centroid places held-out samples, with the adjustment and the choice of
/// items fitted anew in each fold. `space` is the sampleSpace of `study`.
Job<Accuracy> heldOutAccuracy(const Study& study, const SampleSpace& space, const Plan& plan,
                              const Cleaning& cleaning = {}, Index seed = 1);

}  // namespace dpca
