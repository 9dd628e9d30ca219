#pragma once

#include <mutex>

#include "core/table/study.hpp"

namespace dpca {

/// Per row and group, over the values that are not missing. Sums can be taken apart again, which
/// lets a fold cost only what it holds out.
struct GroupSums {
  Eigen::ArrayXXd count, sum, squares;

  GroupSums(Index rows, Index groups);
  /// Adds some samples with `weight`: 1, or -1 to take them out. `values` should be about centred.
  void add(const Matrix& values, const Indices& samples, const Codes& groups, double weight);
};

/// The F test for a group effect: one-way, or probe sensitivity plus group effect if the study has probes.
class ItemTest {
 public:
  ItemTest(const Study& study, double p) : probes_(study.probes), starts_(study.values.starts), p_(p) {}

  /// What a block's test is made on, centred over `samples`: its probes, or else `items`.
  [[nodiscard]] Matrix rowsFor(Index block, const Matrix& items, const Indices& samples) const;
  /// Per item of the block: 1 if its p-value is below the limit, else 0. `sums` are of rowsFor.
  [[nodiscard]] Array passes(Index block, const GroupSums& sums) const;

 private:
  [[nodiscard]] double critical(double numeratorDf, double denominatorDf) const;

  std::shared_ptr<const Probes> probes_;
  Indices starts_;
  double p_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<double, double>, double> criticals_;
};

}  // namespace dpca
