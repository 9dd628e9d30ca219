#include "core/base/summaries.hpp"

namespace dpca {
namespace {

// These loops are branch-free so that the compiler vectorises them; x == x is false when missing.
// NOLINTBEGIN(misc-redundant-expression)

/// Per row: the count of values, and their mean, summed as distances from one of them so that
/// equal values give exactly their value.
Moments countAndMean(const Matrix& values, const Indices& columns) {
  const Index rows = values.rows();
  Array origin = Array::Constant(rows, kMissing);
  for (const Index j : columns) {
    origin = origin.isNaN().select(values.col(j).array(), origin);
    if (!origin.hasNaN()) break;
  }
  Moments moments{.count = Array::Zero(rows), .mean = Array::Zero(rows)};
  double* __restrict count = moments.count.data();
  double* __restrict sum = moments.mean.data();
  for (const Index j : columns) {
    const double* x = values.col(j).data();
    for (Index i = 0; i < rows; ++i) {
      const double d = x[i] - origin[i];
      count[i] += d == d ? 1.0 : 0.0;
      sum[i] += d == d ? d : 0.0;
    }
  }
  moments.mean = origin + moments.mean / moments.count;
  return moments;
}

}  // namespace

Array rowMeans(const Matrix& values, const Indices& columns) { return countAndMean(values, columns).mean; }

Moments rowMoments(const Matrix& values, const Indices& columns) {
  Moments moments = countAndMean(values, columns);
  const Index rows = values.rows();
  moments.squares.setZero(rows);
  double* __restrict squares = moments.squares.data();
  for (const Index j : columns) {
    const double* x = values.col(j).data();
    for (Index i = 0; i < rows; ++i) {
      const double d = x[i] - moments.mean[i];
      squares[i] += d == d ? d * d : 0.0;
    }
  }
  return moments;
}

void zeroMissing(Matrix& values) {
  for (double& x : std::span(values.data(), values.size())) x = x == x ? x : 0.0;
}

// NOLINTEND(misc-redundant-expression)

void standardiseRows(Matrix& values, bool unitVariance) {
  const Indices all = range(values.cols());
  values.array().colwise() -= rowMeans(values, all);
  // A constant row becomes 0 / 0, which is missing, and so zero.
  if (unitVariance) values.array().colwise() /= rowMoments(values, all).variance().sqrt().eval();
  zeroMissing(values);
}

std::vector<double> present(const VectorView& values) {
  std::vector<double> found;
  found.reserve(values.size());
  std::copy_if(values.begin(), values.end(), std::back_inserter(found), [](double x) { return !std::isnan(x); });
  return found;
}

double sortedQuantile(std::span<const double> sorted, double probability) {
  if (sorted.empty()) return kMissing;
  const double position = probability * static_cast<double>(sorted.size() - 1);
  const auto low = static_cast<size_t>(position);
  return low + 1 < sorted.size() ? std::lerp(sorted[low], sorted[low + 1], position - static_cast<double>(low))
                                 : sorted[low];
}

double quantile(std::span<double> values, double probability) {
  if (values.empty()) return kMissing;
  // Only the two values around the position need to be in their places.
  const auto low = values.begin() + static_cast<Index>(probability * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), low, values.end());
  if (low + 1 != values.end()) std::iter_swap(low + 1, std::min_element(low + 1, values.end()));
  return sortedQuantile(values, probability);
}

double median(const VectorView& values) {
  std::vector<double> found = present(values);
  return quantile(found, 0.5);
}

double trimmedMean(const VectorView& values) {
  std::vector<double> found = present(values);
  std::ranges::sort(found);
  const Index cut = std::ssize(found) / 5;
  return std::accumulate(found.begin() + cut, found.end() - cut, 0.0) /
         static_cast<double>(std::ssize(found) - 2 * cut);
}

double robustSpread(const VectorView& values) {
  return 1.4826 * median((values.array() - median(values)).abs().matrix());
}

Vector boxQuantiles(const VectorView& values) {
  std::vector<double> found = present(values);
  Vector box{{0.05, 0.25, 0.5, 0.75, 0.95}};
  for (double& probability : box) probability = quantile(found, probability);
  return box;
}

Vector ranks(const Vector& values) {
  std::vector<std::pair<double, Index>> order(values.size());
  for (Index i = 0; i < values.size(); ++i) order[i] = {values[i], i};
  std::ranges::sort(order, {}, &std::pair<double, Index>::first);
  Vector rank(values.size());
  for (Index low = 0, high = 0; low < values.size(); low = high) {
    while (high < values.size() && order[high].first == order[low].first) ++high;
    for (Index i = low; i < high; ++i) rank[order[i].second] = static_cast<double>(low + high + 1) / 2;
  }
  return rank;
}

}  // namespace dpca
