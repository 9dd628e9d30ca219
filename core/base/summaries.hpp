#pragma once

// Summaries that pass over missing values. With no value left, the result is missing.
#include "core/base/types.hpp"

namespace dpca {

using VectorView = Eigen::Ref<const Vector, 0, Eigen::InnerStride<>>;

std::vector<double> present(const VectorView& values);
/// R's default (type 7), for values in ascending order.
double sortedQuantile(std::span<const double> sorted, double probability);
/// The same, in linear time, for values in any order. Reorders them.
double quantile(std::span<double> values, double probability);
double median(const VectorView& values);
/// Without the lowest and highest fifth, rounded down.
double trimmedMean(const VectorView& values);
/// The median absolute deviation, scaled to estimate a normal standard deviation.
double robustSpread(const VectorView& values);
/// The 5th, 25th, 50th, 75th and 95th percentiles.
Vector boxQuantiles(const VectorView& values);
/// From 1; ties share their mean rank. No value may be missing.
Vector ranks(const Vector& values);

/// Per row, over some columns.
struct Moments {
  Array count, mean;
  Array squares;  ///< About the mean. Exactly zero where all values are equal.

  [[nodiscard]] Array variance() const { return (count > 1).select(squares / (count - 1), kMissing); }
};
Array rowMeans(const Matrix& values, const Indices& columns);
Moments rowMoments(const Matrix& values, const Indices& columns);

/// Replaces missing values by zero.
void zeroMissing(Matrix& values);
/// Subtracts each row's mean, divides by its standard deviation if asked, and zeroes missing values.
void standardiseRows(Matrix& values, bool unitVariance);

}  // namespace dpca
