#pragma once

// Seeded studies with a known truth, for teaching. They come as files, to be read like any other.
#include "core/base/types.hpp"

namespace dpca {

BOOST_DEFINE_ENUM_CLASS(Scenario, sandbox, timeCourse, toxicology, noise, confounded)

struct SimulationOptions {
  Scenario scenario = Scenario::sandbox;
  /// The sandbox's standard deviations, for four groups crossed with three batches.
  double effect = 0.3, batch = 0.5, noise = 1;
  Index replicates = 6;
  Index seed = 1;
  Index shuffle = 0;  ///< Above zero: the seed of a shuffle of the sheet's group labels.
};

struct Simulation {
  std::string expression, experiment;
  Vector trueShares;  ///< Of the sandbox's group, batch and residual.
};

Simulation simulate(const SimulationOptions& options);

}  // namespace dpca
