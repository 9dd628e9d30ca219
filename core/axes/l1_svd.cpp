#include "core/axes/robust.hpp"
#include "core/base/linalg.hpp"
#include "core/base/parallel.hpp"
#include "core/base/say.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

struct Weighted {
  double value, weight;
};

/// By repeated partition, in linear time.
double weightedMedian(std::span<Weighted> points, double half) {
  while (points.size() > 1) {
    const size_t middle = points.size() / 2;
    std::ranges::nth_element(points, points.begin() + static_cast<Index>(middle), {}, &Weighted::value);
    double below = 0;
    for (const Weighted& point : points.first(middle)) below += point.weight;
    if (below >= half) {
      points = points.first(middle);
    } else {
      half -= below;
      points = points.subspan(middle);
    }
  }
  return points.empty() ? 0 : points[0].value;
}

/// Per column y of `values`: the b that minimises sum |y - b x|, a weighted median of y / x.
Vector l1Slopes(const Matrix& values, const Vector& x) {
  const Indices used = where(x.size(), [&](Index i) { return std::abs(x[i]) > 1e-12; });
  const Vector inverse = x(used).cwiseInverse();
  const Vector weight = x(used).cwiseAbs();
  const double half = weight.sum() / 2;
  const Index strip = std::max<Index>(1, 20'000 / values.rows());
  Vector slopes(values.cols());
  parallelFor((values.cols() + strip - 1) / strip, [&](Index part) {
    std::vector<Weighted> points(used.size());
    for (Index j = part * strip; j < std::min(values.cols(), (part + 1) * strip); ++j) {
      for (Index i = 0; i < inverse.size(); ++i) points[i] = {values(used[i], j) * inverse[i], weight[i]};
      slopes[j] = weightedMedian(points, half);
    }
  });
  return slopes;
}

/// A start that outliers do not turn: the leading axis of the values clipped at twice their median size.
Vector startingRows(const Matrix& residual) {
  const double limit = 2 * median(residual.cwiseAbs().reshaped());
  const Svd svd(toBlocks(limit > 0 ? Matrix(residual.cwiseMin(limit).cwiseMax(-limit)) : residual));
  return svd.rank() > 0 ? Vector(svd.right(1)) : Vector::Zero(residual.cols());
}

}  // namespace

Matrix l1Axes(const Matrix& training, Index count) {
  Matrix residual = training;
  Matrix found(training.rows(), count);
  for (Index k = 0; k < count; ++k) {
    const Matrix byItem = residual.transpose();
    Vector rows = startingRows(residual);
    Vector effects;
    double loss = kInfinity;
    for (int round = 0; round < 50; ++round) {
      found.col(k) = l1Slopes(byItem, rows).normalized();
      effects = l1Slopes(residual, found.col(k));
      rows = effects.normalized();
      const double before =
          std::exchange(loss, (residual - found.col(k).lazyProduct(effects.transpose())).cwiseAbs().sum());
      if (before - loss <= 1e-6 * loss) break;
    }
    residual -= found.col(k).lazyProduct(effects.transpose());
  }
  const Indices distinct = independentColumns(found);
  if (distinct.empty()) throw InputError(say("l1FindsNothing"));
  return orthonormalise(found(Eigen::placeholders::all, distinct));
}

}  // namespace dpca
