#include "core/axes/classify.hpp"

#include "core/base/distributions.hpp"

namespace dpca {
namespace {

/// The share of a group's new samples that its radius may miss.
constexpr double kMissed = 0.005;

/// Scores as if no item were missing: gaps shrink them by the root of the coverage.
Matrix atFullCoverage(const Projection& projection) {
  return projection.scores.array().colwise() / projection.coverage.array().max(1e-12).sqrt();
}

double distanceToSegment(const Vector& point, const Vector& from, const Vector& to) {
  const Vector along = to - from;
  const double share =
      along.squaredNorm() > 0 ? std::clamp(along.dot(point - from) / along.squaredNorm(), 0.0, 1.0) : 0;
  return (point - from - share * along).norm();
}

}  // namespace

Landmarks findLandmarks(const Plan& plan, const Projection& fitted, const Projection& heldOut) {
  const auto all = Eigen::placeholders::all;
  const auto byLevel = members(plan.groups, std::ssize(plan.levels));
  const Indices trained = where(std::ssize(byLevel), [&](Index g) { return !byLevel[g].empty(); });
  const Index count = std::ssize(trained);
  const Matrix blank = Matrix::Zero(count, fitted.scores.cols());
  Landmarks marks{pick(plan.levels, trained), blank, blank, blank};
  const Matrix fittedScores = atFullCoverage(fitted);
  const Matrix heldScores = atFullCoverage(heldOut);

  Array sizes = Array::Ones(count);
  Vector pooled = Vector::Zero(blank.cols());
  for (Index g = 0; g < count; ++g) {
    Indices samples = byLevel[trained[g]];
    marks.heldOut.row(g) = marks.fitted.row(g) = fittedScores(samples, all).colwise().mean();
    std::erase_if(samples, [&](Index i) { return std::isnan(heldOut.coverage[i]); });
    if (samples.size() < 2) continue;
    sizes[g] = static_cast<double>(samples.size());
    marks.heldOut.row(g) = heldScores(samples, all).colwise().mean();
    const Vector squares = (heldScores(samples, all).rowwise() - marks.heldOut.row(g)).colwise().squaredNorm();
    marks.spread.row(g) = (squares / (sizes[g] - 1)).cwiseSqrt();
    pooled += squares;
    marks.offAxisLimit = std::max(marks.offAxisLimit, 1.5 * heldOut.offAxis(samples).maxCoeff());
  }
  const double df = (sizes - 1).sum();
  if (df == 0) return marks;

  // A prediction limit for a squared distance, which has about this many dimensions (Satterthwaite).
  const double dimensions = pooled.sum() > 0 ? pooled.sum() * pooled.sum() / pooled.squaredNorm() : 1;
  const Array variance = marks.spread.rowwise().squaredNorm().array().max(pooled.sum() / df);
  const double rounding = 1e-6 * marks.fitted.norm();
  marks.radius = (variance * (1 + 1 / sizes) * criticalF(kMissed, dimensions, dimensions * df)).sqrt() + rounding;
  marks.offAxisLimit += rounding;
  return marks;
}

Classification classify(const Landmarks& landmarks, const Projection& samples) {
  const Matrix scores = atFullCoverage(samples);
  const bool judged = landmarks.radius.size() > 0;
  Classification result{Indices(scores.rows(), kNone), Vector::Constant(scores.rows(), kMissing), {}};
  for (Index i = 0; i < scores.rows() && !landmarks.groups.empty(); ++i) {
    const Vector point = scores.row(i);
    const Vector distances = (landmarks.heldOut.rowwise() - point.transpose()).rowwise().norm();
    const Indices order = orderBy(distances.size(), [&](Index g) { return distances[g]; });
    // Held-out scores come from fewer samples than the axes had, so a group reaches from there to
    // its fitted position. Fewer items make a sample's score noisier.
    const auto holds = [&](Index g) {
      return !judged || distanceToSegment(point, landmarks.heldOut.row(g), landmarks.fitted.row(g)) *
                                std::sqrt(samples.coverage[i]) <=
                            landmarks.radius[g];
    };
    const auto home = std::ranges::find_if(order, holds);
    result.nearest[i] = home == order.end() ? order[0] : *home;
    result.distance[i] = distances[result.nearest[i]];
    const bool offAxis = judged && samples.offAxis[i] > landmarks.offAxisLimit;
    if (home == order.end() || offAxis || samples.coverage[i] < kLeastOverlap / 2) result.unlike.push_back(i);
  }
  return result;
}

}  // namespace dpca
