#pragma once

#include "core/design/model.hpp"
#include "core/variance/likelihood.hpp"

namespace dpca {

struct RemlOptions {
  /// Look for a better optimum than the first, and polish one at the edge of precision.
  bool thorough = true;
  Index mostSteps = 100;
};

struct RemlFit {
  /// In the order of Model::shareNames. They sum to one. Missing if the response is constant.
  Vector shares;
  /// -2 log restricted likelihood, as lme4 gives it for one response of unit variance.
  double criterion = kMissing;
  double residual = kMissing;  ///< Its variance, summed over the responses.
  bool converged = true;
  Index evaluations = 0;
};

RemlDesign remlDesign(const Model& model);

/// Variance components by REML. `responses` is samples x responses; they share one set of shares.
RemlFit fitReml(const RemlDesign& design, const Matrix& responses, const RemlOptions& options = {});

}  // namespace dpca
