#pragma once

#include "core/axes/fit.hpp"

namespace dpca {

/// The share of saved items that a later study must have. A sample with under half of it is not judged.
constexpr double kLeastOverlap = 0.5;

/// Where the training groups lie, and how far from there their held-out samples fall.
struct Landmarks {
  Names groups;
  Matrix fitted;   ///< groups x axes: the mean of the fitted scores.
  Matrix heldOut;  ///< The same of the held-out scores, which is where new samples land.
  Matrix spread;   ///< Their standard deviations; zero without replicates.
  Vector radius;   ///< Per group. Empty if no group has replicates to judge by.
  double offAxisLimit = 0;
};

Landmarks findLandmarks(const Plan& plan, const Projection& fitted, const Projection& heldOut);

struct Classification {
  Indices nearest;  ///< Per sample: its group among the landmarks, or kNone if there are none.
  Vector distance;  ///< To that group's held-out position.
  Indices unlike;   ///< The samples that are like none of the groups.
};

Classification classify(const Landmarks& landmarks, const Projection& samples);

}  // namespace dpca
