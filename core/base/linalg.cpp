#include "core/base/linalg.hpp"

#include <Eigen/Cholesky>

namespace dpca {
namespace {

/// Below this size, plain loops beat the set-up of Eigen's blocked kernels.
constexpr Index kTiny = 32;

/// Inverts a lower triangle in place by halves, in a third of the work of solving for an identity.
void invertLower(Eigen::Ref<Matrix> lower) {
  const Index n = lower.rows();
  if (n <= kTiny) {
    for (Index j = 0; j < n; ++j) {
      lower(j, j) = 1 / lower(j, j);
      for (Index i = j + 1; i < n; ++i) lower(i, j) *= -lower(j, j);
      for (Index k = j + 1; k < n; ++k) {
        const double x = lower(k, j) /= lower(k, k);
        for (Index i = k + 1; i < n; ++i) lower(i, j) -= x * lower(i, k);
      }
    }
    return;
  }
  const Index top = n / 2;
  const Index bottom = n - top;
  invertLower(lower.topLeftCorner(top, top));
  invertLower(lower.bottomRightCorner(bottom, bottom));
  const Matrix half =
      lower.bottomLeftCorner(bottom, top) * lower.topLeftCorner(top, top).triangularView<Eigen::Lower>();
  lower.bottomLeftCorner(bottom, top).noalias() =
      lower.bottomRightCorner(bottom, bottom).triangularView<Eigen::Lower>() * -half;
}

/// Replaces a lower triangle M, with zeros above it, by the lower triangle of M'M.
void squareLower(Eigen::Ref<Matrix> lower) {
  const Index n = lower.rows();
  if (n <= kTiny) {
    for (Index j = 0; j < n; ++j) {
      for (Index i = j; i < n; ++i) lower(i, j) = lower.col(i).tail(n - i).dot(lower.col(j).tail(n - i));
    }
    return;
  }
  const Index top = n / 2;
  const Index bottom = n - top;
  const Matrix corner = lower.bottomLeftCorner(bottom, top);
  squareLower(lower.topLeftCorner(top, top));
  lower.topLeftCorner(top, top).selfadjointView<Eigen::Lower>().rankUpdate(corner.transpose());
  lower.bottomLeftCorner(bottom, top).noalias() =
      lower.bottomRightCorner(bottom, bottom).triangularView<Eigen::Lower>().transpose() * corner;
  squareLower(lower.bottomRightCorner(bottom, bottom));
}

/// Gram-Schmidt, twice over. Returns the length of what is left.
double removeSpan(const MatrixView& basis, Eigen::Ref<Vector> column) {
  for (int pass = 0; pass < 2; ++pass) {
    for (Index k = 0; k < basis.cols(); ++k) column -= basis.col(k).dot(column) * basis.col(k);
  }
  return column.norm();
}

}  // namespace

Matrix times(const MatrixView& a, const MatrixView& b) { return a * b; }
Matrix transposeTimes(const MatrixView& a, const MatrixView& b) { return a.transpose() * b; }
Matrix timesTranspose(const MatrixView& a, const MatrixView& b) { return a * b.transpose(); }

void appendColumns(Matrix& columns, const MatrixView& more) {
  columns.conservativeResize(Eigen::NoChange, columns.cols() + more.cols());
  columns.rightCols(more.cols()) = more;
}

void addCrossProduct(const MatrixView& a, Matrix& total) {
  if (a.size() > 0) total.selfadjointView<Eigen::Lower>().rankUpdate(a.transpose());
}

void mirrorLower(Matrix& square) {
  for (Index j = 1; j < square.cols(); ++j) square.col(j).head(j) = square.row(j).head(j).transpose();
}

Matrix crossProduct(const MatrixView& a) {
  Matrix total = Matrix::Zero(a.cols(), a.cols());
  addCrossProduct(a, total);
  mirrorLower(total);
  return total;
}

bool factorise(Matrix& square) {
  const Index n = square.rows();
  if (n > kTiny) return Eigen::LLT<Eigen::Ref<Matrix>>(square).info() == Eigen::Success;
  for (Index j = 0; j < n; ++j) {
    if (!(square(j, j) > 0)) return false;
    square.col(j).tail(n - j) *= 1 / std::sqrt(square(j, j));
    for (Index k = j + 1; k < n; ++k) {
      const double x = square(k, j);
      for (Index i = k; i < n; ++i) square(i, k) -= x * square(i, j);
    }
  }
  return true;
}

void solveFactorised(const Matrix& factor, Matrix& right) {
  const auto lower = factor.triangularView<Eigen::Lower>();
  const auto solve = [&](auto&& values) {
    lower.solveInPlace(values);
    lower.transpose().solveInPlace(values);
  };
  if (right.cols() == 1) {
    solve(right.col(0));
  } else {
    solve(right);
  }
}

Matrix invertFactorised(const Matrix& factor) {
  Matrix inverse = factor.triangularView<Eigen::Lower>();
  invertLower(inverse);
  squareLower(inverse);
  mirrorLower(inverse);
  return inverse;
}

Matrix orthonormalise(const Matrix& columns) {
  Matrix basis = columns;
  for (Index k = 0; k < basis.cols(); ++k) {
    const double length = removeSpan(basis.leftCols(k), basis.col(k));
    if (length > 0) basis.col(k) /= length;
  }
  return basis;
}

Indices independentColumns(const Matrix& columns) {
  Matrix basis(columns.rows(), columns.cols());
  Index found = 0;
  return where(columns.cols(), [&](Index k) {
    basis.col(found) = columns.col(k);
    const double length = removeSpan(basis.leftCols(found), basis.col(found));
    if (length <= 1e-9 * columns.col(k).norm()) return false;
    basis.col(found++) /= length;
    return true;
  });
}

}  // namespace dpca
