#include "core/variance/step.hpp"

#include "core/base/linalg.hpp"
#include "core/variance/tolerances.hpp"

namespace dpca {
namespace {

/// Minimises g'x + x'Hx / 2 over x >= lowest, by an active set. Nothing if H is not positive definite.
std::optional<Vector> solveBounded(const Matrix& curvature, const Vector& gradient, const Vector& lowest) {
  const Index size = gradient.size();
  Vector x = Vector::Zero(size);
  std::vector<bool> held(size);
  for (Index round = 0; round <= 4 * size; ++round) {
    Matrix system = curvature;
    Matrix move = -(gradient + curvature.lazyProduct(x));
    for (Index k = 0; k < size; ++k) {
      if (!held[k]) continue;
      system.row(k).setZero();
      system.col(k) = Vector::Unit(size, k);
      move(k) = 0;
    }
    if (!factorise(system)) return std::nullopt;
    solveFactorised(system, move);
    double length = 1;
    Index blocking = kNone;
    for (Index k = 0; k < size; ++k) {
      if (move(k) < 0 && x[k] + length * move(k) < lowest[k])
        std::tie(length, blocking) = std::pair((lowest[k] - x[k]) / move(k), k);
    }
    x += length * move;
    if (blocking != kNone) {
      x[blocking] = lowest[blocking];
      held[blocking] = true;
      continue;
    }
    const Vector pull = gradient + curvature.lazyProduct(x);
    Index released = kNone;
    for (Index k = 0; k < size; ++k) {
      if (held[k] && pull[k] < (released == kNone ? -tolerance::kZeroGradient : pull[released])) released = k;
    }
    if (released == kNone) break;
    held[released] = false;
  }
  return x;
}

}  // namespace

RemlStep chooseStep(const RemlDerivatives& derivatives, const Vector& theta, double df) {
  RemlStep step{.change = Vector::Zero(theta.size()), .newton = true};
  if (derivatives.free.empty()) return step;
  const auto scale = derivatives.scales.asDiagonal();
  const Vector gradient = scale * derivatives.gradient;
  const Vector lowest = -theta(derivatives.free).cwiseQuotient(derivatives.scales);

  auto move = solveBounded(scale * derivatives.hessian * scale, gradient, lowest);
  step.newton =
      move && move->maxCoeff() < tolerance::kNewtonLargestRise && move->minCoeff() > -tolerance::kNewtonLargestFall;
  if (!step.newton) {
    Matrix information = scale * derivatives.information * scale;
    move.reset();
    for (int power = -13; power < 4 && !move; power += 2) {
      information.diagonal().array() += std::pow(10.0, power) * df;
      move = solveBounded(information, gradient, lowest);
    }
    if (!move) return {.change = step.change, .slope = kMissing};
    // Scoring is linear in the variances, and theta is their ratio to a residual that moves too.
    const double residual = 1 - (scale * derivatives.traces).dot(*move) / df;
    const Vector stretched = (*move / std::max(residual, tolerance::kLeastResidualLeft)).cwiseMax(lowest);
    if (residual < 1 && gradient.dot(stretched) < 0) move = stretched;
  }
  step.slope = gradient.dot(*move);
  step.reach = move->cwiseAbs().maxCoeff();
  for (Index i = 0; i < move->size(); ++i) {
    const Index k = derivatives.free[i];
    step.change[k] = (*move)[i] < lowest[i] + tolerance::kSnapToZero && lowest[i] > -1 + tolerance::kFillsScale
                         ? -theta[k]
                         : std::max(-theta[k], (*move)[i] * derivatives.scales[i]);
  }
  return step;
}

}  // namespace dpca
