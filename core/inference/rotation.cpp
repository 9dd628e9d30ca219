#include "core/inference/rotation.hpp"

#include <boost/math/tools/roots.hpp>

#include "core/base/distributions.hpp"
#include "core/base/linalg.hpp"
#include "core/base/random.hpp"
#include "core/base/spectrum.hpp"

namespace dpca {
namespace {

/// Up to this size all eigenvalues are cheap.
constexpr Index kMostExact = 300;
/// In so few dimensions, a frame's directions crowd each other too much for the saddlepoint.
constexpr Index kMostSimulated = 40;
constexpr Index kRotations = 4'000;
/// Drawing stops at this many larger values, which gives p to 7% (Besag and Clifford 1991).
constexpr Index kEnough = 200;

/// Eigenvalues, each `counts` times.
struct Eigenvalues {
  Array values, counts;
};

Eigenvalues eigenvaluesOf(const Matrix& cross, Index dimensions) {
  const auto m = static_cast<double>(dimensions);
  if (cross.rows() <= kMostExact) {
    const Index count = std::min(cross.rows(), dimensions);
    Eigenvalues all{Array::Zero(count + 1), Array::Ones(count + 1)};
    all.values.head(count) = Spectrum(cross).values().head(count);
    all.counts[count] = static_cast<double>(dimensions - count);
    return all;
  }
  // Two values with the true mean, variance and largest value have a longer tail than the truth, so p errs upwards.
  const double mean = cross.trace() / m;
  const double variance = cross.squaredNorm() / m - mean * mean;
  const double above =
      leadingEigen([&](const Vector& x) -> Vector { return cross * x; }, cross.rows(), 1).values[0] - mean;
  const double high = m * variance / (variance + above * above);
  return {Eigen::Array2d(mean + above, mean - variance / above), Eigen::Array2d(high, m - high)};
}

/// The chance that sum(weights chi-squared(df)) is positive, by Barndorff-Nielsen's saddlepoint formula.
double positiveChance(const Array& weights, const Array& df) {
  if (weights.maxCoeff() <= 0) return 0;
  if (weights.minCoeff() >= 0) return 1;
  const auto slope = [&](double s) { return (df * weights / (1 - 2 * s * weights)).sum(); };
  constexpr double kInside = 0.5 * (1 - 1e-12);
  const double low = kInside / weights.minCoeff();
  const double high = kInside / weights.maxCoeff();
  if (slope(high) <= 0 || slope(low) >= 0) return slope(high) <= 0 ? 0 : 1;
  std::uintmax_t steps = 200;
  const double s =
      boost::math::tools::bisect(slope, low, high, boost::math::tools::eps_tolerance<double>(), steps).first;
  const Array left = 1 - 2 * s * weights;
  const double w = std::copysign(std::sqrt(std::max(0.0, (df * left.log()).sum())), s);
  const double v = s * std::sqrt(2 * (df * (weights / left).square()).sum());
  return std::abs(w) < 1e-4 ? 0.5 : normalTail(w + std::log(v / w) / w);
}

/// Exact in form for one direction. For more, the frame's shares are taken as Dirichlet with their true variance.
double saddlepointP(const Eigenvalues& spectrum, double observed, double q, double m) {
  const double df = (q * (m - 1) * (m + 2) / (m - q) - 2) / m;
  const Indices present = where(spectrum.counts.size(), [&](Index k) { return spectrum.counts[k] > 0; });
  return positiveChance(spectrum.values(present) - observed / q, df * spectrum.counts(present));
}

/// How many rotations were drawn, and how many held as much.
std::pair<Index, Index> simulate(const Eigenvalues& spectrum, double observed, Index q, Index m, Index seed) {
  Vector values = Vector::Zero(m);
  values.head(spectrum.values.size() - 1) = spectrum.values.head(spectrum.values.size() - 1);
  // A frame's complement is a random frame too.
  const bool complement = 2 * q > m;
  Random random(seed);
  Index drawn = 0;
  Index larger = 0;
  for (; drawn < kRotations && larger < kEnough; ++drawn) {
    const double held = values.dot(orthonormalise(random.normals(m, complement ? m - q : q)).rowwise().squaredNorm());
    larger += (complement ? values.sum() - held : held) >= observed ? 1 : 0;
  }
  return {drawn, larger};
}

}  // namespace

double rotationP(const Matrix& residuals, const Matrix& term, Index dimensions, Index seed) {
  const double total = residuals.squaredNorm();
  if (!(total > 0)) return 1;
  const Matrix cross =
      (residuals.rows() < residuals.cols() ? crossProduct(Matrix(residuals.transpose())) : crossProduct(residuals)) /
      total;
  const auto m = static_cast<double>(dimensions);
  // Where every direction holds the same, rounding must not decide.
  if (cross.squaredNorm() * m < 1 + 1e-9) return 1;
  const Eigenvalues spectrum = eigenvaluesOf(cross, dimensions);
  const double observed = times(residuals, term).squaredNorm() / total;
  const double approximate = saddlepointP(spectrum, observed, static_cast<double>(term.cols()), m);
  if (term.cols() == 1 || dimensions > kMostSimulated || cross.rows() > kMostExact) return approximate;
  const auto [drawn, larger] = simulate(spectrum, observed, term.cols(), dimensions, seed);
  if (larger == kEnough) return static_cast<double>(larger) / static_cast<double>(drawn);
  const double counted = static_cast<double>(larger + 1) / static_cast<double>(drawn + 1);
  return larger == 0 ? std::min(counted, approximate) : counted;
}

}  // namespace dpca
