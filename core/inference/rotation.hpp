#pragma once

#include "core/base/types.hpp"

namespace dpca {

/// The rotation test (Langsrud 2005). Under the null, the term's directions are a random frame among
/// the `dimensions` that the null model leaves; unlike shuffles, rotations do not run out in a small study.
/// `residuals` is items (or any factor of their cross-product) x samples; `term` is samples x
/// directions, orthonormal. Returns the chance that a random frame holds as much of their squares.
double rotationP(const Matrix& residuals, const Matrix& term, Index dimensions, Index seed);

}  // namespace dpca
