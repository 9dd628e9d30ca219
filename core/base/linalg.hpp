#pragma once

// Eigen's heavy kernels, instantiated once: each costs seconds in every file that names it.
#include "core/base/types.hpp"

namespace dpca {

using MatrixView = Eigen::Ref<const Matrix>;

Matrix times(const MatrixView& a, const MatrixView& b);           ///< a b
Matrix transposeTimes(const MatrixView& a, const MatrixView& b);  ///< a' b
Matrix timesTranspose(const MatrixView& a, const MatrixView& b);  ///< a b'

/// Puts `more` to the right of `columns`.
void appendColumns(Matrix& columns, const MatrixView& more);

/// Adds a'a to the lower triangle of `total`.
void addCrossProduct(const MatrixView& a, Matrix& total);
/// Copies the lower triangle over the upper.
void mirrorLower(Matrix& square);
Matrix crossProduct(const MatrixView& a);  ///< a'a

/// Overwrites the lower triangle with its Cholesky factor L. False if it is not positive definite.
bool factorise(Matrix& square);
/// Overwrites `right` with (L L')^-1 right.
void solveFactorised(const Matrix& factor, Matrix& right);
/// (L L')^-1, in both triangles.
Matrix invertFactorised(const Matrix& factor);

/// Orthonormal columns, of which the first k span what the first k of `columns` span.
Matrix orthonormalise(const Matrix& columns);
/// The columns that add a direction to those before them.
Indices independentColumns(const Matrix& columns);

}  // namespace dpca
