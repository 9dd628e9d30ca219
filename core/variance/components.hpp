#pragma once

#include <mutex>

#include "core/prepare/sample_space.hpp"

namespace dpca {

/// The NIEHS script correlates the samples; its text describes covariances.
BOOST_DEFINE_ENUM_CLASS(Form, correlation, covariance)

/// The principal components of the samples' correlations or covariances across items.
/// They are computed when first asked for, by any one thread.
class Components {
 public:
  Components(std::shared_ptr<const SampleSpace> space, Form form) : space_(std::move(space)), form_(form) {}

  /// Each one's share of the variance, descending; none that is zero.
  [[nodiscard]] const Vector& weights() const { return decomposed().weights; }
  /// samples x count
  [[nodiscard]] Matrix vectors(Index count) const { return decomposed().vectors(count); }

 private:
  struct Decomposed {
    Vector weights;
    std::function<Matrix(Index)> vectors;
  };
  const Decomposed& decomposed() const;

  std::shared_ptr<const SampleSpace> space_;
  Form form_;
  mutable std::mutex mutex_;
  mutable std::optional<Decomposed> decomposed_;
};

/// The correlations across items of some samples.
Matrix sampleCorrelations(const SampleSpace& space, const Indices& samples);

}  // namespace dpca
