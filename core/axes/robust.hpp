#pragma once

// The two robust decompositions. Each takes the training set, items x rows, and gives orthonormal
// loadings, items x at most `count`.
#include "core/base/spectrum.hpp"

namespace dpca {

constexpr Index kMostRobustValues = 25'000'000;

/// Alternating L1 regressions (Liu, Hawkins, Ghosh and Young 2003).
Matrix l1Axes(const Matrix& training, Index count);

/// ROBPCA (Hubert, Rousseeuw and Vanden Branden 2005), trusting three quarters of the rows.
Matrix robpcaAxes(const Matrix& training, const Svd& svd, Index count);

}  // namespace dpca
