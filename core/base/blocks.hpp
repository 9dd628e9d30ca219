#pragma once

#include "core/base/types.hpp"

namespace dpca {

/// An items x samples matrix, handed out in runs of items. A transformed matrix is computed from
/// its source block by block, so a pipeline holds the values once. Copies are cheap.
struct Blocks {
  Index samples = 0;
  Indices starts{0};                        ///< Each block's first item, then the item count.
  std::function<Matrix(Index block)> read;  ///< Safe to call from several threads. Blocks may be empty.

  [[nodiscard]] Index items() const { return starts.back(); }
  [[nodiscard]] Index count() const { return std::ssize(starts) - 1; }
  [[nodiscard]] Index size(Index block) const { return starts[block + 1] - starts[block]; }
};

/// Receives a block's values, which it may change, and the index of its first item.
using BlockVisitor = std::function<void(Matrix& values, Index first)>;

/// How many rows of this width make a block that stays in the cache.
Index blockRows(Index columns);
Indices blockStarts(Index rows, Index columns);

Blocks storeBlocks(std::vector<Matrix> blocks, Index samples);
Blocks toBlocks(const Matrix& values);
Matrix toMatrix(const Blocks& data);

/// `change` turns each block into one of the same height with `samples` columns.
Blocks mapBlocks(const Blocks& data, Index samples, BlockVisitor change);
Blocks selectSamples(const Blocks& data, const Indices& samples);
/// All samples, with every value missing in those that are not listed.
Blocks onlySamples(const Blocks& data, const Indices& samples);
/// `items` must ascend.
Blocks selectItems(const Blocks& data, const Indices& items);
/// Items in any order, as a copy; kNone gives a row of missing values.
Blocks gatherItems(const Blocks& data, const Indices& items);
/// The same matrix, computed once if it is small enough that a copy does no harm.
Blocks cachedIfSmall(const Blocks& data);

bool hasGaps(const Blocks& data);

/// In parallel.
void forEachBlock(const Blocks& data, const BlockVisitor& visit);
/// In parallel, with a bounded part of the matrix in memory.
void forEachSample(const Blocks& data, const std::function<void(Vector& values, Index sample)>& visit);
/// A copy in which `change` has rewritten each sample.
Blocks mapSamples(const Blocks& data, const std::function<void(Vector& values, Index sample)>& change);
/// The sum of what each block adds to a rows x columns matrix, as by parallelSum.
Matrix sumOverBlocks(const Blocks& data, Index rows, Index columns,
                     const std::function<void(Matrix& values, Index first, Matrix& total)>& add);

}  // namespace dpca
