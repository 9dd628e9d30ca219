#include "core/prepare/survey.hpp"

#include <cmath>

#include "core/base/parallel.hpp"
#include "core/table/table.hpp"

namespace dpca {

Survey survey(const Blocks& data) {
  struct Part {
    Array perItem, perSample, highestPerSample;
    Index largeItems = 0;
    double lowest = kInfinity, highest = -kInfinity;
    std::vector<double> sample;
  };
  const auto values = static_cast<double>(data.items()) * static_cast<double>(data.samples);
  const auto stride = static_cast<Index>(values / 10'000) | 1;
  std::vector<Part> parts(data.count());
  parallelFor(data.count(), [&](Index k) {
    const Matrix block = data.read(k);
    Part& part = parts[k];
    part.perItem.setZero(block.rows());
    part.perSample.setZero(block.cols());
    part.highestPerSample.setZero(block.cols());
    if (block.size() == 0) return;
    for (Index j = 0; j < block.cols(); ++j) {
      const auto column = block.col(j).array();
      const bool gaps = std::isnan(column.sum());
      if (gaps) {
        part.perItem += column.isNaN().cast<double>();
        part.perSample[j] = static_cast<double>(column.isNaN().count());
      }
      part.highestPerSample[j] = gaps ? column.maxCoeff<Eigen::PropagateNumbers>() : column.maxCoeff();
      part.lowest = std::fmin(part.lowest, gaps ? column.minCoeff<Eigen::PropagateNumbers>() : column.minCoeff());
      part.highest = std::fmax(part.highest, part.highestPerSample[j]);
    }
    if (part.highest > kLargestLog) {
      Array large = Array::Zero(block.rows());
      for (const auto column : block.colwise()) large += (column.array() > kLargestLog).cast<double>();
      part.largeItems = (large >= (block.cols() > 2 ? 2 : 1)).count();
    }
    for (Index at = k % stride; at < block.size(); at += stride) {
      if (!std::isnan(block(at))) part.sample.push_back(block(at));
    }
  });
  Survey seen;
  Array perSample = Array::Zero(data.samples);
  Array highest = perSample;
  for (Index k = 0; k < data.count(); ++k) {
    const Part& part = parts[k];
    for (Index i = 0; i < part.perItem.size(); ++i) {
      if (part.perItem[i] < static_cast<double>(data.samples)) seen.measuredItems.push_back(data.starts[k] + i);
    }
    perSample += part.perSample;
    highest = (part.highestPerSample > highest).select(part.highestPerSample, highest);
    seen.largeItems += part.largeItems;
    seen.lowest = std::fmin(seen.lowest, part.lowest);
    seen.highest = std::fmax(seen.highest, part.highest);
    seen.sample.insert(seen.sample.end(), part.sample.begin(), part.sample.end());
  }
  const bool amounts = seen.lowest == 0 && seen.highest > 0 && data.items() > static_cast<Index>(kFewItems);
  seen.measuredSamples = where(data.samples, [&](Index j) {
    return perSample[j] < static_cast<double>(data.items()) && !(amounts && highest[j] == 0);
  });
  seen.missing = perSample.sum();
  std::ranges::sort(seen.sample);
  return seen;
}

}  // namespace dpca
