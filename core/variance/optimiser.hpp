#pragma once

#include "core/variance/likelihood.hpp"
#include "core/variance/tolerances.hpp"

namespace dpca {

struct LocalOptimum {
  RemlPoint point;
  bool converged = false;
  bool quadratic = false;  ///< Newton's method ended the search, so the optimum is located to many digits.
};

/// Minimises the REML criterion of some responses, from one start.
class RemlOptimiser {
 public:
  RemlOptimiser(const RemlDesign& design, const Matrix& responses, Index mostSteps)
      : design_(design), responses_(design, responses), mostSteps_(mostSteps) {}

  [[nodiscard]] double squares() const { return responses_.squares; }
  [[nodiscard]] Index evaluations() const { return evaluations_; }

  /// With no residual variance the likelihood has no maximum. A trace of one gives the terms their ratios.
  void addTraceOfResidual() { floor_ = tolerance::kLentResidual * responses_.squares; }

  RemlPoint at(const Vector& theta);
  /// Gives up, unconverged, once it is plainly heading for `known`.
  LocalOptimum minimise(RemlPoint start, const LocalOptimum* known = nullptr);

 private:
  const RemlDesign& design_;
  RemlResponses responses_;
  Index mostSteps_, evaluations_ = 0;
  double floor_ = 0;
};

}  // namespace dpca
