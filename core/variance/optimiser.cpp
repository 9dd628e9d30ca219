#include "core/variance/optimiser.hpp"

#include "core/base/parallel.hpp"
#include "core/variance/step.hpp"

namespace dpca {
namespace {

/// Moves along the step, as far as improves the criterion. False if no length does.
bool searchLine(RemlOptimiser& optimiser, RemlPoint& point, const RemlStep& step, bool last) {
  for (int tries = 0; tries < (last ? 1 : 10); ++tries) {
    const double length = std::pow(3.0, -tries);
    Vector theta = point.theta + length * step.change;
    if (theta.maxCoeff() > tolerance::kLargestTheta)
      theta *= tolerance::kLargestTheta / theta.maxCoeff() * (1 + tolerance::kPastBound);
    RemlPoint next = optimiser.at(theta);
    if (next.value <=
        point.value + (last ? tolerance::kCriterionNoise : tolerance::kSufficientDecrease * length * step.slope)) {
      point = std::move(next);
      return true;
    }
  }
  return false;
}

bool headsFor(const RemlPoint& known, const RemlPoint& point, const RemlDerivatives& derivatives,
              const RemlStep& step) {
  Vector gap = (point.theta + step.change - known.theta).cwiseAbs();
  gap(derivatives.free) -= tolerance::kSameBasin * derivatives.scales;
  return point.value >= known.value && gap.maxCoeff() <= 0;
}

}  // namespace

RemlPoint RemlOptimiser::at(const Vector& theta) {
  if (++evaluations_ > 8) checkpoint();
  return evaluate(design_, responses_, theta, floor_);
}

LocalOptimum RemlOptimiser::minimise(RemlPoint point, const LocalOptimum* known) {
  if (design_.terms() == 0) return {std::move(point), true, true};
  for (Index steps = 0; steps < mostSteps_ && std::isfinite(point.value); ++steps) {
    const RemlDerivatives derivatives = differentiate(design_, point);
    const RemlStep step = chooseStep(derivatives, point.theta, design_.df);
    if (std::isnan(step.slope) || (known != nullptr && headsFor(known->point, point, derivatives, step))) break;
    if (step.reach == 0) return {std::move(point), true, true};
    const bool last =
        step.newton ? step.reach < tolerance::kLastNewtonStep : -step.slope < tolerance::kLastScoringDecrease;
    const bool moved = searchLine(*this, point, step, last);
    if (last || !moved || point.theta.maxCoeff() >= tolerance::kLargestTheta) {
      return {std::move(point), moved || -step.slope < tolerance::kNegligibleDecrease, last && step.newton};
    }
  }
  return {std::move(point)};
}

}  // namespace dpca
