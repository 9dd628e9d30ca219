#include "core/prepare/sample_space.hpp"

#include "core/base/linalg.hpp"
#include "core/base/random.hpp"
#include "core/base/spectrum.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

/// Centring makes the last sample minus the sum of the others, so only they are factorised.
Matrix factorOf(const Matrix& cross) {
  const Index others = cross.rows() - 1;
  Matrix factor = Matrix::Zero(cross.rows(), cross.rows());
  factor.topLeftCorner(others, others) = rootOf(cross.topLeftCorner(others, others));
  factor.col(others) = -factor.rowwise().sum();
  return factor;
}

}  // namespace

Matrix rootOf(const Matrix& cross) {
  // If samples repeat each other, a ridge at the size of the rounding lets the factorisation succeed.
  for (const double ridge : {0.0, 1e-13}) {
    Matrix lower = cross;
    lower.diagonal().array() += ridge * cross.trace();
    if (factorise(lower)) return lower.triangularView<Eigen::Lower>().transpose();
  }
  return Matrix::Zero(cross.rows(), cross.cols());
}

SampleSpace sampleSpace(const Blocks& data, bool unitVariance) {
  const Index n = data.samples;
  SampleSpace space{.items = data.items()};
  Matrix sums = Matrix::Zero(n, data.count());
  Indices gappy(data.count());
  const Blocks centred{n, data.starts, [&](Index k) {
                         Matrix values = data.read(k);
                         gappy[k] = std::isnan(values.sum()) ? 1 : 0;
                         standardiseRows(values, unitVariance);
                         sums.col(k) = values.colwise().sum();
                         return values;
                       }};
  if (data.items() < n) {
    space.factor = toMatrix(centred);
    space.squares = space.factor.colwise().squaredNorm();
  } else {
    space.cross = crossProduct(centred);
    space.squares = space.cross.diagonal();
    space.factor = factorOf(space.cross);
  }
  space.means = sums.rowwise().sum() / static_cast<double>(data.items());
  space.gaps = contains(gappy, 1);
  return space;
}

Vector sampleSquares(const Blocks& data, bool unitVariance) {
  return sumOverBlocks(data, data.samples, 1, [&](Matrix& values, Index, Matrix& total) {
    standardiseRows(values, unitVariance);
    total += values.colwise().squaredNorm().transpose();
  });
}

Indices dataOrder(const Vector& squares, Index seed) {
  // Samples with no values stay out of the shuffle, so that they do not change the others' order.
  Indices order = orderBy(squares.size(), [&](Index i) { return -squares[i]; });
  const Index measured = (squares.array() > 0).count();
  std::ranges::copy(Random(seed).shuffled({order.begin(), order.begin() + measured}), order.begin());
  return order;
}

}  // namespace dpca
