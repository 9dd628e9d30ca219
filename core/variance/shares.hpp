#pragma once

// Shares of the data's own variance. A term's variance counts by how much it spreads these very
// samples (the average semivariance; Piepho 2019): a two-level factor by about half, and a rare
// level by little. A covariate is a random slope, so that it competes with the factors on equal terms.
#include "core/prepare/sample_space.hpp"
#include "core/variance/reml.hpp"

namespace dpca {

/// What is fitted, where one set of shares serves many items.
struct Responses {
  Matrix values;      ///< samples x responses
  double excess = 0;  ///< Residual variance in `values` that the data do not have.
};

/// With gaps, each pair of samples is compared on the items that both have.
Responses responsesOf(const Blocks& data, const SampleSpace& space);

class ShareModel {
 public:
  explicit ShareModel(const Model& model);

  /// Its shares are in the order of Model::shareNames.
  [[nodiscard]] RemlFit fit(const Responses& responses, RemlOptions options = {}) const;

 private:
  RemlDesign design_;
  Vector spreads_;  ///< Per share.
};

}  // namespace dpca
