#pragma once

#include <boost/random/normal_distribution.hpp>
#include <boost/random/splitmix64.hpp>

#include "core/base/types.hpp"

namespace dpca {

/// Seeded draws that are the same on every platform, which the standard distributions are not.
class Random {
 public:
  /// Each `stream` of a seed is independent, so that parallel tasks need no shared state.
  explicit Random(Index seed, Index stream = 0)
      : engine_(boost::random::splitmix64(seed)() + boost::random::splitmix64(~stream)()) {}

  double uniform() { return std::ldexp(static_cast<double>(engine_() >> 11), -53); }
  double normal() { return boost::random::normal_distribution<double>()(engine_); }
  Index below(Index count) { return static_cast<Index>(engine_() % static_cast<std::uint64_t>(count)); }

  Matrix normals(Index rows, Index columns) {
    Matrix values(rows, columns);
    for (double& value : values.reshaped()) value = normal();
    return values;
  }

  Indices shuffled(Indices values) {
    for (Index i = std::ssize(values) - 1; i > 0; --i) std::swap(values[i], values[below(i + 1)]);
    return values;
  }

 private:
  boost::random::splitmix64 engine_;
};

}  // namespace dpca
