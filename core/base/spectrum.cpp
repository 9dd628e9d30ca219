#include "core/base/spectrum.hpp"

#include <Eigen/Eigenvalues>

#include "core/base/linalg.hpp"
#include "core/base/parallel.hpp"
#include "core/base/random.hpp"
#include "core/base/say.hpp"

namespace dpca {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

/// Solves (T - shift) x = b in place, for a tridiagonal T with entries near one or below, by
/// elimination with row exchanges. A vanishing pivot is nudged: inverse iteration wants the blow-up.
void solveShifted(const Vector& diagonal, const Vector& offDiagonal, double shift, Eigen::Ref<Vector> b) {
  const Index n = diagonal.size();
  Vector pivot = diagonal.array() - shift;
  Vector next = Vector::Zero(n);
  Vector afterNext = Vector::Zero(n);
  next.head(n - 1) = offDiagonal;
  const auto nudge = [&](Index i) {
    if (std::abs(pivot[i]) < kEpsilon) pivot[i] = std::copysign(kEpsilon, pivot[i]);
  };
  for (Index i = 0; i + 1 < n; ++i) {
    double below = offDiagonal[i];
    if (std::abs(below) > std::max(std::abs(pivot[i]), kEpsilon)) {
      std::swap(pivot[i], below);
      std::swap(next[i], pivot[i + 1]);
      std::swap(afterNext[i], next[i + 1]);
      std::swap(b[i], b[i + 1]);
    }
    nudge(i);
    const double multiple = below / pivot[i];
    pivot[i + 1] -= multiple * next[i];
    next[i + 1] -= multiple * afterNext[i];
    b[i + 1] -= multiple * b[i];
  }
  nudge(n - 1);
  for (Index i = n - 1; i >= 0; --i) {
    if (i + 1 < n) b[i] -= next[i] * b[i + 1];
    if (i + 2 < n) b[i] -= afterNext[i] * b[i + 2];
    b[i] /= pivot[i];
  }
}

Matrix smallerCrossProduct(const Blocks& data) {
  if (data.items() >= data.samples) return crossProduct(data);
  return crossProduct(toBlocks(toMatrix(data).transpose()));
}

}  // namespace

Spectrum::Spectrum(const Matrix& symmetric) {
  const double largest = symmetric.diagonal().cwiseAbs().maxCoeff();
  if (largest > 0) scale_ = largest;
  const Eigen::Tridiagonalization<Matrix> reduced(symmetric / scale_);
  reflectors_ = reduced.packedMatrix();
  weights_ = reduced.householderCoefficients();
  diagonal_ = reduced.diagonal();
  offDiagonal_ = reduced.subDiagonal();
  Eigen::SelfAdjointEigenSolver<Matrix> solver;
  solver.computeFromTridiagonal(diagonal_, offDiagonal_, Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success) throw InputError(say("extremeValues"));
  values_ = solver.eigenvalues().reverse() * scale_;
}

Index Spectrum::rank(double relative) const { return (values_.array() > std::max(0.0, relative * values_[0])).count(); }

Matrix Spectrum::vectors(Index count) const {
  const Index n = diagonal_.size();
  Matrix found(n, count);
  Random random(1);
  // Inverse iteration. Only eigenvalues this close leave their vectors measurably unorthogonal.
  const double close = 1e-5 * values_[0];
  for (Index k = 0, cluster = 0; k < count; ++k) {
    while (values_[cluster] - values_[k] > close) ++cluster;
    auto x = found.col(k);
    for (double& value : x) value = random.uniform() - 0.5;
    for (int round = 0; round < 3; ++round) {
      solveShifted(diagonal_, offDiagonal_, values_[k] / scale_, x);
      for (int pass = 0; pass < 2; ++pass) {
        for (Index j = cluster; j < k; ++j) x -= found.col(j).dot(x) * found.col(j);
      }
      x.stableNormalize();
    }
  }
  // Back through the reflectors, a few vectors at a time so that they stay in the cache.
  constexpr Index kStrip = 8;
  parallelFor((count + kStrip - 1) / kStrip, [&](Index strip) {
    for (Index i = n - 2; i >= 0; --i) {
      const auto essential = reflectors_.col(i).tail(n - i - 2);
      for (Index k = strip * kStrip; k < std::min(count, (strip + 1) * kStrip); ++k) {
        auto tail = found.col(k).tail(n - i - 2);
        const double along = weights_[i] * (found(i + 1, k) + essential.dot(tail));
        found(i + 1, k) -= along;
        tail -= along * essential;
      }
    }
  });
  return found;
}

Leading leadingEigen(const std::function<Vector(const Vector&)>& apply, Index size, Index count) {
  const Index most = std::min<Index>(size, 80);
  Matrix basis(size, most);
  Matrix projected = Matrix::Zero(most, most);
  Random random(1);
  Vector next = random.normals(size, 1);
  Index steps = 0;
  for (; steps < most; ++steps) {
    const auto orthogonal = [&](Vector x) {
      for (int pass = 0; pass < 2; ++pass) x -= basis.leftCols(steps) * (basis.leftCols(steps).transpose() * x);
      return x;
    };
    // Where the products span no more, a new start finds what repeats an eigenvalue.
    const Vector fresh = orthogonal(next);
    basis.col(steps) = (fresh.norm() > 1e-10 * next.norm() ? fresh : orthogonal(random.normals(size, 1))).normalized();
    next = apply(basis.col(steps));
    projected.row(steps).head(steps + 1) = basis.leftCols(steps + 1).transpose() * next;
  }
  mirrorLower(projected);
  const Spectrum spectrum(projected);
  const Index found = std::min(count, spectrum.rank(1e-12));
  return {spectrum.values().head(found), times(basis, spectrum.vectors(found))};
}

Matrix crossProduct(const Blocks& data) {
  Matrix cross = sumOverBlocks(data, data.samples, data.samples,
                               [](Matrix& values, Index, Matrix& total) { addCrossProduct(values, total); });
  mirrorLower(cross);
  return cross;
}

Svd::Svd(Blocks data) : data_(std::move(data)), spectrum_(smallerCrossProduct(data_)) {}

Matrix Svd::overSingularValues(Index count) const {
  return spectrum_.vectors(count) * squares().head(count).cwiseSqrt().cwiseInverse().asDiagonal();
}

Matrix Svd::left(Index count) const {
  if (wide()) return spectrum_.vectors(count);
  const Matrix weights = overSingularValues(count);
  Matrix vectors(data_.items(), count);
  forEachBlock(data_,
               [&](Matrix& values, Index first) { vectors.middleRows(first, values.rows()) = times(values, weights); });
  return vectors;
}

Matrix Svd::right(Index count) const {
  if (!wide()) return spectrum_.vectors(count);
  const Matrix weights = overSingularValues(count);
  return sumOverBlocks(data_, data_.samples, count, [&](Matrix& values, Index first, Matrix& total) {
    total += transposeTimes(values, weights.middleRows(first, values.rows()));
  });
}

}  // namespace dpca
