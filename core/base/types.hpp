#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>
#include <boost/describe/enum.hpp>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#if defined(__EMSCRIPTEN__) && !defined(EIGEN_VECTORIZE)
#error "Eigen's vector kernels are off: compile with -msimd128 -msse4.2"
#endif

namespace dpca {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using Array = Eigen::ArrayXd;
using Indices = std::vector<Index>;
using Names = std::vector<std::string>;

/// Per sample: the index of its level, or kNone.
using Codes = std::vector<Index>;
constexpr Index kNone = -1;

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// 0, 1, ..., count - 1.
inline Indices range(Index count) {
  Indices all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// The indices below `count` that pass `test`.
template <class Test>
Indices where(Index count, Test test) {
  Indices found;
  for (Index i = 0; i < count; ++i) {
    if (test(i)) found.push_back(i);
  }
  return found;
}

template <class T>
std::vector<T> pick(const std::vector<T>& values, const Indices& indices) {
  std::vector<T> picked;
  picked.reserve(indices.size());
  for (const Index i : indices) picked.push_back(values[i]);
  return picked;
}

template <class Range, class T>
bool contains(const Range& values, const T& value) {
  return std::find(std::begin(values), std::end(values), value) != std::end(values);
}

/// The indices below `count`, in ascending order of `key`; ties keep their order.
template <class Key>
Indices orderBy(Index count, Key key) {
  Indices order = range(count);
  std::ranges::stable_sort(order, [&](Index a, Index b) { return key(a) < key(b); });
  return order;
}

}  // namespace dpca
