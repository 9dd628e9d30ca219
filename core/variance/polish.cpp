#include "core/variance/polish.hpp"

#include <Eigen/QR>
#include <boost/math/tools/minima.hpp>

#include "core/variance/tolerances.hpp"

namespace dpca {
namespace {

constexpr double kLogLeast = -9;
constexpr double kLogMost = 41;
constexpr double kGridStep = 2.5;
/// In operations. Later sweeps move the criterion in its last digits, and the shares not at all.
constexpr double kMostWork = 3e8;

/// The penalised least squares problem [Z L, X, Y; I, 0, 0], whose triangular factor holds both the
/// determinants and y'Py.
RemlPoint exactly(const RemlDesign& design, const Matrix& centred, const Vector& theta) {
  const Index n = centred.rows();
  Index random = 0;
  for (Index k = 0; k < design.terms(); ++k) random += theta[k] > 0 ? design.levels(k) : 0;
  const Index width = random + design.fixed.cols();
  Matrix system = Matrix::Zero(n + random, width);
  for (Index k = 0, at = 0; k < design.terms(); ++k) {
    if (theta[k] == 0) continue;
    for (Index i = 0; i < n; ++i) system(i, at + design.codes[k][i]) = std::sqrt(theta[k]) * design.entry(k, i);
    at += design.levels(k);
  }
  system.topRightCorner(n, design.fixed.cols()) = design.fixed;
  system.bottomLeftCorner(random, random).setIdentity();
  Matrix right = Matrix::Zero(n + random, centred.cols());
  right.topRows(n) = centred;
  const Eigen::HouseholderQR<Eigen::Ref<Matrix>> qr(system);
  right.applyOnTheLeft(qr.householderQ().transpose());
  const double squares = right.bottomRows(n + random - width).squaredNorm();
  const double value =
      2 * system.diagonal().array().abs().log().sum() + design.df * std::log(squares / centred.squaredNorm());
  return {.theta = theta, .value = value, .squares = squares};
}

}  // namespace

void polish(const RemlDesign& design, const Matrix& responses, RemlPoint& point) {
  const Matrix centred = responses.rowwise() - responses.colwise().mean();
  RemlPoint best = exactly(design, centred, point.theta);
  double work = 0;
  const auto tryAt = [&](const Vector& theta) {
    double levels = 0;
    for (Index k = 0; k < design.terms(); ++k) levels += theta[k] > 0 ? static_cast<double>(design.levels(k)) : 0;
    work += 2 * (static_cast<double>(centred.rows()) + levels) * levels * levels;
    RemlPoint tried = exactly(design, centred, theta);
    const double value = tried.value;
    if (value < best.value - tolerance::kExactCriterionNoise) best = std::move(tried);
    return value;
  };
  // Along a line on which one theta, the k-th, is exp(t).
  const auto search = [&](Index k, bool wide, const std::function<Vector(double)>& line) {
    for (int i = 0; wide && kLogLeast + i * kGridStep <= kLogMost; ++i) tryAt(line(kLogLeast + i * kGridStep));
    if (best.theta[k] == 0) return;
    const double now = std::log(best.theta[k]);
    boost::math::tools::brent_find_minima([&](double t) { return tryAt(line(now + t)); }, -kGridStep,
                                          std::min(kGridStep, kLogMost - now), 16);
  };
  for (int sweep = 0; sweep < 100 && work < kMostWork; ++sweep) {
    const double before = best.value;
    const Vector start = best.theta;
    Index largest = 0;
    const Vector ratios = best.theta / best.theta.maxCoeff(&largest);
    search(largest, sweep < 2, [&](double t) -> Vector { return ratios * std::exp(t); });
    for (Index k = 0; k < design.terms(); ++k) {
      const auto with = [k, theta = best.theta](double value) {
        Vector changed = theta;
        changed[k] = value;
        return changed;
      };
      if (k != largest && best.theta[k] > 0) tryAt(with(0));
      search(k, sweep < 2 || best.theta[k] == 0, [&](double t) { return with(std::exp(t)); });
    }
    // On along the sweep's net move, which follows a ridge that no single direction does.
    const Vector move = best.theta - start;
    for (int power = 0; power < 20; ++power) {
      const double reached = best.value;
      const Vector further = (best.theta + std::ldexp(1.0, power) * move).cwiseMax(0);
      if (further.maxCoeff() > std::exp(kLogMost) || further.maxCoeff() == 0 || tryAt(further) >= reached) break;
    }
    // Still improving steeply at the end of the range: the terms explain everything.
    if (best.theta.maxCoeff() > tolerance::kUnboundedTheta &&
        best.value < exactly(design, centred, best.theta / 100).value - 1)
      return;
    if (before - best.value < tolerance::kCriterionNoise) break;
  }
  point.theta = best.theta;
  point.value = best.value;
  point.squares = best.squares;
}

}  // namespace dpca
