#pragma once

#include "core/base/blocks.hpp"

namespace dpca {

/// A symmetric matrix's eigenvalues, and as many leading eigenvectors as a caller turns out to need.
class Spectrum {
 public:
  /// Reads the lower triangle.
  explicit Spectrum(const Matrix& symmetric);

  /// All of them, descending.
  [[nodiscard]] const Vector& values() const { return values_; }
  /// How many eigenvalues exceed `relative` times the largest.
  [[nodiscard]] Index rank(double relative) const;
  /// size x count, orthonormal.
  [[nodiscard]] Matrix vectors(Index count) const;

 private:
  Matrix reflectors_;
  Vector weights_, diagonal_, offDiagonal_, values_;
  double scale_ = 1;
};

struct Leading {
  Vector values;
  Matrix vectors;
};

/// The largest few eigenvalues and their vectors of a symmetric matrix, which `apply` multiplies
/// by, in some dozens of products (Lanczos). Fewer than `count` if the matrix has fewer.
Leading leadingEigen(const std::function<Vector(const Vector&)>& apply, Index size, Index count);

/// data'data, in both triangles.
Matrix crossProduct(const Blocks& data);

/// The singular value decomposition data = L D R', through the cross-product of the smaller side.
class Svd {
 public:
  explicit Svd(Blocks data);

  /// The squared singular values, descending.
  [[nodiscard]] const Vector& squares() const { return spectrum_.values(); }
  /// A cross-product resolves singular values down to about 1e-6 of the largest.
  [[nodiscard]] Index rank() const { return spectrum_.rank(1e-12); }
  [[nodiscard]] Matrix left(Index count) const;   ///< items x count
  [[nodiscard]] Matrix right(Index count) const;  ///< samples x count

 private:
  [[nodiscard]] bool wide() const { return data_.items() < data_.samples; }
  [[nodiscard]] Matrix overSingularValues(Index count) const;

  Blocks data_;
  Spectrum spectrum_;
};

}  // namespace dpca
