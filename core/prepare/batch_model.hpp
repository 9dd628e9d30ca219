#pragma once

// Each item as the sum of kept effects and a batch effect, by least squares.
#include "core/design/column.hpp"

namespace dpca {

struct BatchFit {
  Matrix kept;     ///< items x samples: the intercept and the kept effects.
  Matrix effects;  ///< items x batches. They sum to zero; missing for a batch without values.
};

/// Whether every difference in a column can be told from the batches, among the samples that have both.
bool isSeparable(const Column& batch, const Column& column);

class BatchModel {
 public:
  /// Refuses a batch that cannot be told from the kept columns. Only `training` is fitted, and
  /// other samples are taken to have its mean kept effects.
  BatchModel(const Column& batch, const std::vector<Column>& kept, Index reference, const Indices& training);

  [[nodiscard]] const std::vector<Indices>& batches() const { return batches_; }
  /// The same with the samples outside the training set.
  [[nodiscard]] const std::vector<Indices>& targets() const { return targets_; }
  [[nodiscard]] Index reference() const { return reference_; }
  /// Where an item's gaps leave it open, a difference is credited to the kept columns.
  [[nodiscard]] BatchFit fit(const Matrix& values) const;

 private:
  [[nodiscard]] Matrix solve(Matrix cross, Matrix right) const;

  std::vector<Indices> batches_, targets_;
  Indices training_;
  Index reference_;
  Matrix design_;      ///< samples x (an intercept, the kept columns, an indicator per batch)
  Matrix keptDesign_;  ///< Its first part, with the mean row where `design_` has zeros, outside the training set.
  Matrix cross_, solver_;
};

}  // namespace dpca
