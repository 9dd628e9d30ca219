#pragma once

#include "core/base/blocks.hpp"

namespace dpca {

/// The samples as points, with each item centred and missing values at zero. All that depends only
/// on their inner products starts here, and is then free of the number of items.
struct SampleSpace {
  Index items = 0;
  /// min(items, samples) x samples, with the data's inner products.
  Matrix factor;
  /// Those inner products. Empty if samples outnumber items: then `factor` is the data.
  Matrix cross;
  Vector means, squares;  ///< Per sample, over items.
  bool gaps = false;
};

SampleSpace sampleSpace(const Blocks& data, bool unitVariance);

/// F with F'F = `cross`, which may be singular.
Matrix rootOf(const Matrix& cross);

/// SampleSpace::squares alone, in one pass.
Vector sampleSquares(const Blocks& data, bool unitVariance);

/// The samples in a seeded random order that follows those squares, not their places or names.
Indices dataOrder(const Vector& squares, Index seed);

}  // namespace dpca
