#include "core/prepare/sample_space.hpp"

#include "core/base/linalg.hpp"
#include "core/base/random.hpp"
#include "core/base/spectrum.hpp"
#include "core/base/summaries.hpp"

namespace dpca {

SampleSpace sampleSpace(const Blocks& data, bool unitVariance) {
  const Index n = data.samples;
  SampleSpace space{.items = data.items()};
  Matrix sums = Matrix::Zero(n, data.count());
  const Blocks centred{n, data.starts, [&](Index k) {
                         Matrix values = data.read(k);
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
    // Centring leaves the matrix singular; a ridge at the size of its rounding lets it be factorised.
    Matrix lower = space.cross;
    lower.diagonal().array() += 1e-13 * space.squares.sum();
    if (!factorise(lower)) lower.setZero();
    space.factor = lower.triangularView<Eigen::Lower>().transpose();
  }
  space.means = sums.rowwise().sum() / static_cast<double>(data.items());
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
