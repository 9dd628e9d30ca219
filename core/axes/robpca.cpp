// Points are columns throughout.
#include "core/axes/robust.hpp"
#include "core/base/distributions.hpp"
#include "core/base/linalg.hpp"
#include "core/base/random.hpp"
#include "core/base/say.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

constexpr Index kDirections = 250;
constexpr Index kStarts = 100;

struct Estimate {
  double centre, spread;
};

/// The univariate MCD: the tightest run of h sorted values, then the mean and deviation of all that
/// lie near it.
Estimate univariateMcd(Vector values, Index h) {
  std::ranges::sort(values);
  const Index n = values.size();
  Estimate raw{0, kInfinity};
  for (Index first = 0; first + h <= n; ++first) {
    const auto run = values.segment(first, h).array();
    const double squares = (run - run.mean()).square().sum();
    if (squares < raw.spread) raw = {run.mean(), squares};
  }
  Vector gaps = (values.array() - raw.centre).square();
  std::ranges::sort(gaps);
  const double covered = std::min(static_cast<double>(h) / static_cast<double>(n), 0.99);
  const double limit = gaps[h - 1] * std::pow(normalQuantile(0.9875) / normalQuantile(0.5 + covered / 2), 2);
  const Array near =
      values(where(n, [&](Index i) { return std::pow(values[i] - raw.centre, 2) <= std::max(limit, gaps[h - 1]); }));
  return {near.mean(), std::sqrt((near - near.mean()).square().sum() / static_cast<double>(near.size() - 1))};
}

Indices smallest(const Vector& values, Index count) {
  Indices order = orderBy(values.size(), [&](Index i) { return values[i]; });
  order.resize(count);
  std::ranges::sort(order);
  return order;
}

/// Each point's largest robust z-score along directions through two points.
Vector outlyingness(const Matrix& points, Index h, Random& random) {
  const Index n = points.cols();
  Vector worst = Vector::Zero(n);
  const auto look = [&](Index a, Index b) {
    const Vector along = transposeTimes(points, points.col(a) - points.col(b));
    const auto [centre, spread] = univariateMcd(along, h);
    if (spread > 1e-12 * along.cwiseAbs().maxCoeff())
      worst = worst.cwiseMax(((along.array() - centre).abs() / spread).matrix());
  };
  if (n * (n - 1) / 2 <= kDirections) {
    for (Index a = 0; a < n; ++a) {
      for (Index b = 0; b < a; ++b) look(a, b);
    }
    return worst;
  }
  for (Index d = 0; d < kDirections; ++d) {
    const Index a = random.below(n);
    look(a, (a + 1 + random.below(n - 1)) % n);
  }
  return worst;
}

struct Subspace {
  Vector centre;
  Matrix axes;
};

Subspace principalAxes(const Matrix& points, const Indices& chosen, Index count) {
  const Matrix some = points(Eigen::placeholders::all, chosen);
  const Vector centre = some.rowwise().mean();
  const Svd svd(toBlocks(some.colwise() - centre));
  return {centre, svd.left(std::min(count, svd.rank()))};
}

/// Squared Mahalanobis distances from the chosen points, up to a factor, and the log determinant
/// of their scatter. Nothing if it is singular.
std::optional<std::pair<Vector, double>> distancesFrom(const Matrix& points, const Indices& chosen) {
  const Matrix centred = points.colwise() - points(Eigen::placeholders::all, chosen).rowwise().mean();
  Matrix scatter = crossProduct(Matrix(centred(Eigen::placeholders::all, chosen).transpose()));
  if (!factorise(scatter)) return std::nullopt;
  Matrix solved = centred;
  solveFactorised(scatter, solved);
  return std::pair(Vector(solved.cwiseProduct(centred).colwise().sum()), scatter.diagonal().array().log().sum());
}

/// The points within the 97.5% ellipsoid of the minimum covariance determinant, found by
/// concentration steps from `start` and from small random subsets.
Indices mcdInliers(const Matrix& points, const Indices& start, Random& random) {
  const Index h = std::ssize(start);
  Vector best;
  double least = kInfinity;
  for (Index attempt = 0; attempt <= kStarts; ++attempt) {
    Indices chosen = attempt == 0 ? start : random.shuffled(range(points.cols()));
    if (attempt > 0) chosen.resize(points.rows() + 1);
    for (int step = 0; step < 50; ++step) {
      const auto fit = distancesFrom(points, chosen);
      if (!fit) break;
      if (std::ssize(chosen) == h && fit->second < least) std::tie(best, least) = *fit;
      const Indices before = std::exchange(chosen, smallest(fit->first, h));
      if (before == chosen) break;
    }
  }
  if (best.size() == 0) return start;
  const auto dimension = static_cast<double>(points.rows());
  const double limit = median(best) * chiSquaredQuantile(0.975, dimension) / chiSquaredQuantile(0.5, dimension);
  const Indices inliers = where(points.cols(), [&](Index i) { return best[i] <= limit; });
  return std::ssize(inliers) < h ? smallest(best, h) : inliers;
}

}  // namespace

Matrix robpcaAxes(const Matrix& training, const Svd& svd, Index count) {
  const Index n = training.cols();
  if (n < 5) throw InputError(say("robpcaNeedsRows"));
  count = std::min(count, n - 3);
  const Index h = std::max((3 * n + 3) / 4, (n + count + 1) / 2);

  // The rows' coordinates in their own span, in an order that follows their values.
  const Matrix right = svd.right(svd.rank());
  const Vector lengths = svd.squares().head(svd.rank()).cwiseSqrt();
  const Indices order = orderBy(n, [norms = Vector(training.colwise().norm())](Index i) { return norms[i]; });
  const Matrix points = lengths.asDiagonal() * right(order, Eigen::placeholders::all).transpose();

  Random random(1);
  const Indices central = smallest(outlyingness(points, h, random), h);
  Subspace space = principalAxes(points, central, count);
  if (space.axes.cols() == 0) throw InputError(say("robpcaFindsNothing"));
  if (space.axes.cols() < points.rows()) {
    // Distances from the subspace, to the power 2/3, are about normal. Refit on those that are near.
    const Matrix centred = points.colwise() - space.centre;
    const Vector distances =
        (centred - times(space.axes, transposeTimes(space.axes, centred))).colwise().norm().array().pow(2.0 / 3);
    const auto [centre, spread] = univariateMcd(distances, h);
    const double limit = centre + normalQuantile(0.975) * spread;
    const Indices near = where(n, [&](Index i) { return distances[i] <= limit; });
    Subspace refitted = principalAxes(points, near, space.axes.cols());
    if (refitted.axes.cols() == space.axes.cols()) space = std::move(refitted);
  }
  const Matrix scores = transposeTimes(space.axes, points.colwise() - space.centre);
  const Matrix turn = principalAxes(scores, mcdInliers(scores, central, random), scores.rows()).axes;
  return times(training, times(right, lengths.cwiseInverse().asDiagonal() * times(space.axes, turn)));
}

}  // namespace dpca
