#include "core/base/blocks.hpp"

#include "core/base/parallel.hpp"

namespace dpca {
namespace {

constexpr Index kSmallValues = 8'000'000;

Blocks split(Index rows, Index columns, const std::function<Matrix(Index first, Index size)>& part) {
  const Indices starts = blockStarts(rows, columns);
  std::vector<Matrix> blocks(starts.size() - 1);
  for (size_t k = 0; k < blocks.size(); ++k) blocks[k] = part(starts[k], starts[k + 1] - starts[k]);
  return storeBlocks(std::move(blocks), columns);
}

}  // namespace

Index blockRows(Index columns) { return std::clamp<Index>((1 << 18) / std::max<Index>(1, columns), 8, 256); }

Indices blockStarts(Index rows, Index columns) {
  Indices starts;
  for (Index first = 0; first < rows; first += blockRows(columns)) starts.push_back(first);
  starts.push_back(rows);
  return starts;
}

Blocks storeBlocks(std::vector<Matrix> blocks, Index samples) {
  Blocks data{.samples = samples};
  for (const Matrix& block : blocks) data.starts.push_back(data.items() + block.rows());
  data.read = [stored = std::make_shared<const std::vector<Matrix>>(std::move(blocks))](Index k) {
    return (*stored)[k];
  };
  return data;
}

Blocks toBlocks(const Matrix& values) {
  return split(values.rows(), values.cols(), [&](Index first, Index size) { return values.middleRows(first, size); });
}

Matrix toMatrix(const Blocks& data) {
  Matrix all(data.items(), data.samples);
  forEachBlock(data, [&](Matrix& values, Index first) { all.middleRows(first, values.rows()) = values; });
  return all;
}

Blocks mapBlocks(const Blocks& data, Index samples, BlockVisitor change) {
  return {samples, data.starts, [data, change = std::move(change)](Index k) {
            Matrix values = data.read(k);
            change(values, data.starts[k]);
            return values;
          }};
}

Blocks selectSamples(const Blocks& data, const Indices& samples) {
  if (samples == range(data.samples)) return data;
  return mapBlocks(data, std::ssize(samples), [samples](Matrix& values, Index) {
    Matrix chosen(values.rows(), std::ssize(samples));
    for (Index j = 0; j < chosen.cols(); ++j) chosen.col(j) = values.col(samples[j]);
    values = std::move(chosen);
  });
}

Blocks onlySamples(const Blocks& data, const Indices& samples) {
  std::vector<bool> listed(data.samples);
  for (const Index j : samples) listed[j] = true;
  return mapBlocks(data, data.samples,
                   [others = where(data.samples, [&](Index j) { return !listed[j]; })](Matrix& values, Index) {
                     for (const Index j : others) values.col(j).setConstant(kMissing);
                   });
}

Blocks selectItems(const Blocks& data, const Indices& items) {
  if (std::ssize(items) == data.items()) return data;
  auto rows = std::make_shared<std::vector<Indices>>(data.count());
  Blocks chosen{.samples = data.samples};
  auto item = items.begin();
  for (Index k = 0; k < data.count(); ++k) {
    for (; item != items.end() && *item < data.starts[k + 1]; ++item) (*rows)[k].push_back(*item - data.starts[k]);
    chosen.starts.push_back(item - items.begin());
  }
  chosen.read = [data, rows](Index k) -> Matrix {
    if ((*rows)[k].empty()) return Matrix(0, data.samples);
    return data.read(k)((*rows)[k], Eigen::placeholders::all);
  };
  return chosen;
}

Blocks gatherItems(const Blocks& data, const Indices& items) {
  if (items == range(data.items())) return data;
  const Indices starts = blockStarts(std::ssize(items), data.samples);
  const Index height = blockRows(data.samples);
  std::vector<Matrix> blocks;
  for (size_t k = 1; k < starts.size(); ++k) {
    blocks.emplace_back(Matrix::Constant(starts[k] - starts[k - 1], data.samples, kMissing));
  }
  Indices target(data.items(), kNone);
  for (Index i = 0; i < std::ssize(items); ++i) {
    if (items[i] != kNone) target[items[i]] = i;
  }
  const Indices wanted = where(data.items(), [&](Index i) { return target[i] != kNone; });
  forEachBlock(selectItems(data, wanted), [&](Matrix& values, Index first) {
    for (Index i = 0; i < values.rows(); ++i) {
      const Index to = target[wanted[first + i]];
      blocks[to / height].row(to % height) = values.row(i);
    }
  });
  return storeBlocks(std::move(blocks), data.samples);
}

Blocks cachedIfSmall(const Blocks& data) {
  if (data.items() * data.samples > kSmallValues) return data;
  std::vector<Matrix> blocks(data.count());
  parallelFor(data.count(), [&](Index k) { blocks[k] = data.read(k); });
  return storeBlocks(std::move(blocks), data.samples);
}

bool hasGaps(const Blocks& data) {
  return std::isnan(
      sumOverBlocks(data, 1, 1, [](Matrix& values, Index, Matrix& total) { total(0) += values.sum(); })(0));
}

void forEachBlock(const Blocks& data, const BlockVisitor& visit) {
  parallelFor(data.count(), [&](Index k) {
    if (data.size(k) == 0) return;
    Matrix values = data.read(k);
    visit(values, data.starts[k]);
  });
}

void forEachSample(const Blocks& data, const std::function<void(Vector&, Index)>& visit) {
  // At most eight passes, so that the time stays linear in the size.
  const Index width = std::max((data.samples + 7) / 8, kSmallValues / std::max<Index>(1, data.items()));
  for (Index first = 0; first < data.samples; first += width) {
    Indices batch = range(std::min(width, data.samples - first));
    for (Index& j : batch) j += first;
    const Matrix columns = toMatrix(selectSamples(data, batch));
    parallelFor(columns.cols(), [&](Index j) {
      Vector values = columns.col(j);
      visit(values, first + j);
    });
  }
}

Blocks mapSamples(const Blocks& data, const std::function<void(Vector&, Index)>& change) {
  std::vector<Matrix> blocks(data.count());
  for (Index k = 0; k < data.count(); ++k) blocks[k].resize(data.size(k), data.samples);
  forEachSample(data, [&](Vector& values, Index sample) {
    change(values, sample);
    for (Index k = 0; k < data.count(); ++k) blocks[k].col(sample) = values.segment(data.starts[k], data.size(k));
  });
  return storeBlocks(std::move(blocks), data.samples);
}

Matrix sumOverBlocks(const Blocks& data, Index rows, Index columns,
                     const std::function<void(Matrix&, Index, Matrix&)>& add) {
  return parallelSum(data.count(), rows, columns, [&](Index k, Matrix& total) {
    if (data.size(k) == 0) return;
    Matrix values = data.read(k);
    add(values, data.starts[k], total);
  });
}

}  // namespace dpca
