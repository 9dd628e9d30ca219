#include "core/variance/climb.hpp"

#include "core/base/parallel.hpp"
#include "core/variance/step.hpp"

namespace dpca {
namespace {

/// Moves along the step, as far as improves the criterion. False if no length does.
bool descend(Climber& climber, RemlPoint& point, const RemlStep& step, bool last) {
  for (int tries = 0; tries < (last ? 1 : 10); ++tries) {
    const double length = std::pow(3.0, -tries);
    Vector theta = point.theta + length * step.change;
    if (theta.maxCoeff() > kLargestTheta) theta *= kLargestTheta / theta.maxCoeff() * (1 + 1e-12);
    RemlPoint next = climber.at(theta);
    if (next.value <= point.value + (last ? 1e-9 : 1e-4 * length * step.slope)) {
      point = std::move(next);
      return true;
    }
  }
  return false;
}

bool headsFor(const RemlPoint& known, const RemlPoint& point, const RemlSlopes& slopes, const RemlStep& step) {
  Vector gap = (point.theta + step.change - known.theta).cwiseAbs();
  gap(slopes.free) -= 0.1 * slopes.scales;
  return point.value >= known.value && gap.maxCoeff() <= 0;
}

}  // namespace

RemlPoint Climber::at(const Vector& theta) {
  if (++evaluations_ > 8) checkpoint();
  return evaluate(design_, responses_, theta, floor_);
}

Peak Climber::climb(RemlPoint point, const Peak* known) {
  if (design_.terms() == 0) return {std::move(point), true, true};
  for (Index steps = 0; steps < mostSteps_ && std::isfinite(point.value); ++steps) {
    const RemlSlopes slopes = differentiate(design_, point);
    const RemlStep step = chooseStep(slopes, point.theta, design_.df);
    if (std::isnan(step.slope) || (known != nullptr && headsFor(known->point, point, slopes, step))) break;
    if (step.reach == 0) return {std::move(point), true, true};
    // The error after a Newton step is about the square of its length.
    const bool last = step.newton ? step.reach < 3e-4 : -step.slope < 1e-10;
    const bool moved = descend(*this, point, step, last);
    if (last || !moved || point.theta.maxCoeff() >= kLargestTheta) {
      return {std::move(point), moved || -step.slope < 1e-4, last && step.newton};
    }
  }
  return {std::move(point)};
}

}  // namespace dpca
