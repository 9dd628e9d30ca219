#pragma once

#include <mutex>

#include "core/table/study.hpp"

namespace dpca {

/// The F test for a group effect: one-way, or probe sensitivity plus group effect if the study has probes.
class ItemTest {
 public:
  ItemTest(const Study& study, double p) : probes_(study.probes), starts_(study.values.starts), p_(p) {}

  /// Per item of the block, whose values are `items`: 1 if its p-value among `samples` is below the limit, else 0.
  [[nodiscard]] Array passes(Index block, const Matrix& items, const Indices& samples, const Codes& groups,
                             Index groupCount) const;

 private:
  [[nodiscard]] double critical(double numeratorDf, double denominatorDf) const;

  std::shared_ptr<const Probes> probes_;
  Indices starts_;
  double p_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<double, double>, double> criticals_;
};

}  // namespace dpca
