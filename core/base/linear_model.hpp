#pragma once

#include "core/base/types.hpp"

namespace dpca {

/// Weighted least squares of many items on one design, each item on the samples that have it.
/// One factor, the blocks, is absorbed by taking out its means, so its levels cost nothing.
class LinearModel {
 public:
  /// `blocks` counts from 0 without holes; all zeros is an intercept. `weights` multiply the samples.
  explicit LinearModel(const Codes& blocks, const Vector& weights = {});

  /// Takes in those of the columns that add a direction, and returns how many do.
  Index add(const Matrix& columns);

  [[nodiscard]] Index rank() const { return std::ssize(blocks_) + basis_.cols(); }
  /// samples x directions: orthonormal, and orthogonal to the blocks.
  [[nodiscard]] const Matrix& basis() const { return basis_; }
  [[nodiscard]] Array leverages() const;

  struct Fit {
    Matrix coordinates;  ///< items x directions
    Array df;            ///< Per item: its values, less the parameters that they can estimate.
  };
  /// Turns `values`, items x samples, into weighted residuals. Gaps stay gaps. Where an item's gaps
  /// make columns repeat, the earlier ones take the effect.
  Fit fit(Matrix& values) const;
  /// items x every column that was offered; zero for one that added nothing.
  [[nodiscard]] Matrix coefficients(const Fit& fit) const;

  struct Split {
    Array explained, left, df;  ///< Per item: two sums of squares, and the latter's degrees of freedom.
  };
  /// What the `last` directions add to the others' fit, and what all leave. `values` are weighted already.
  /// One elimination per item gives both, where two fits would each need one.
  [[nodiscard]] Split split(Matrix values, Index last) const;

 private:
  void removeBlocks(Matrix& values, bool gaps) const;
  /// Factorises the basis's cross-product on the samples that one item has, and takes its coordinates along.
  /// The pivot of a direction that the gaps have emptied is zero. Adds the gaps' cost to `df`.
  Matrix eliminate(const Indices& gaps, Vector& coordinates, double& df) const;

  Codes codes_;
  std::vector<Indices> blocks_;
  Vector weights_;
  Vector units_;  ///< The weights, scaled to length one in each block.
  Matrix basis_;
  Matrix recipe_;  ///< offered columns x directions: how the basis is made of them.
};

}  // namespace dpca
