#pragma once

#include "core/variance/likelihood.hpp"

namespace dpca {

/// Past this ratio to the residual, Omega's factor has too few digits left.
constexpr double kLargestTheta = 1e10;

struct Peak {
  RemlPoint point;
  bool converged = false;
  bool sharp = false;  ///< Newton's method ended the climb, so the peak is located to many digits.
};

/// Climbs the likelihood of some responses to its nearest peak.
class Climber {
 public:
  Climber(const RemlDesign& design, const Matrix& responses, Index mostSteps)
      : design_(design), responses_(design, responses), mostSteps_(mostSteps) {}

  [[nodiscard]] double squares() const { return responses_.squares; }
  [[nodiscard]] Index evaluations() const { return evaluations_; }

  /// With no residual variance the likelihood has no peak. A trace of one gives the terms their ratios.
  void addTraceOfResidual() { floor_ = 1e-8 * responses_.squares; }

  RemlPoint at(const Vector& theta);
  /// Gives up, unconverged, once it is plainly heading for `known`.
  Peak climb(RemlPoint start, const Peak* known = nullptr);

 private:
  const RemlDesign& design_;
  RemlResponses responses_;
  Index mostSteps_, evaluations_ = 0;
  double floor_ = 0;
};

}  // namespace dpca
