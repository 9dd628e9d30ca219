#include "core/axes/centroids.hpp"

#include "core/base/linalg.hpp"
#include "core/base/parallel.hpp"
#include "core/base/summaries.hpp"
#include "core/design/resample.hpp"

namespace dpca {
namespace {

/// A unit's samples in one group.
struct Cell {
  Index group;
  Indices samples;
};

struct Fold {
  Indices samples, cells;  ///< Held out.
  Array size, pairs;       ///< Per group, in training: samples, and ordered pairs from different cells.
  Index row = 0;           ///< Where its sums start: a row per sample, then the two kinds of length.
};

class Classifier {
 public:
  explicit Classifier(const Labelling& labels) : labels_(labels) {
    std::vector<Indices> cellsOf;
    for (const Indices& unit : labels.units) {
      Indices& own = cellsOf.emplace_back();
      for (const Index i : unit) {
        auto cell = std::ranges::find(own, labels.groups[i], [&](Index c) { return cells_[c].group; });
        if (cell == own.end()) {
          cell = own.insert(own.end(), std::ssize(cells_));
          cells_.push_back({labels.groups[i], {}});
        }
        cells_[*cell].samples.push_back(i);
        samples_.push_back(i);
      }
    }
    const auto [allSize, allSelf] = sizesOf(range(std::ssize(cells_)));
    for (const Indices& units : balancedFolds(labels.units, labels.groups, labels.groupCount)) {
      Fold& fold = folds_.emplace_back(
          Fold{.samples = samplesOf(labels.units, units), .cells = samplesOf(cellsOf, units), .row = rows_});
      const auto [size, self] = sizesOf(fold.cells);
      fold.size = allSize - size;
      fold.pairs = fold.size.square() - (allSelf - self);
      rows_ += std::ssize(fold.samples) + 2;
    }
  }

  [[nodiscard]] Index rows() const { return rows_; }

  /// Adds a block's part of every fold's inner products.
  void add(Matrix values, Index block, const ItemTest* test, Matrix& total) const {
    const Matrix tested = test != nullptr ? test->rowsFor(block, values, samples_) : Matrix();
    GroupSums allTested(tested.rows(), labels_.groupCount);
    if (test != nullptr) allTested.add(tested, samples_, labels_.groups, 1);
    zeroMissing(values);
    Eigen::ArrayXXd allSums = Eigen::ArrayXXd::Zero(values.rows(), labels_.groupCount);
    Eigen::ArrayXXd allSelf = allSums;
    addCells(values, range(std::ssize(cells_)), 1, allSums, allSelf);

    Eigen::ArrayXXd sums;
    Eigen::ArrayXXd self;
    Matrix held;
    for (const Fold& fold : folds_) {
      sums = allSums;
      self = allSelf;
      addCells(values, fold.cells, -1, sums, self);
      if (test != nullptr) {
        GroupSums training = allTested;
        training.add(tested, fold.samples, labels_.groups, -1);
        const Array chosen = test->passes(block, training);
        if (chosen.sum() == 0) continue;
        sums.colwise() *= chosen;
        self.colwise() *= chosen;
      }
      const Index count = std::ssize(fold.samples);
      held.resize(values.rows(), count);
      for (Index i = 0; i < count; ++i) held.col(i) = values.col(fold.samples[i]);
      if (count * labels_.groupCount > 100) {
        total.middleRows(fold.row, count) += transposeTimes(held, sums.matrix());
      } else {
        total.middleRows(fold.row, count) += held.transpose().lazyProduct(sums.matrix());
      }
      total.row(fold.row + count) += sums.matrix().colwise().squaredNorm();
      total.row(fold.row + count + 1) += self.matrix().colwise().sum();
    }
  }

  [[nodiscard]] Performance performance(const Matrix& total) const {
    Array hits = Array::Zero(labels_.groupCount);
    Array tries = hits;
    Array margins = hits;
    for (const Fold& fold : folds_) {
      const Index count = std::ssize(fold.samples);
      const Array lengths = centroidLengths(fold, total.row(fold.row + count), total.row(fold.row + count + 1));
      for (Index i = 0; i < count; ++i) {
        const Index group = labels_.groups[fold.samples[i]];
        if (fold.size[group] == 0) continue;
        const Array distances = lengths - 2 * total.row(fold.row + i).transpose().array() / fold.size.max(1);
        // A tie, as when no item was chosen, shares the credit.
        const auto nearest = distances <= distances.minCoeff() + 1e-10 * std::abs(distances.minCoeff());
        hits[group] += nearest[group] ? 1 / static_cast<double>(nearest.count()) : 0;
        ++tries[group];
        Array others = distances;
        others[group] = kInfinity;
        if (std::isfinite(others.minCoeff())) margins[group] += others.minCoeff() - distances[group];
      }
    }
    const auto balanced = [&](const Array& sums) {
      return (sums / tries.max(1)).sum() / std::max(1.0, tries.min(1).sum());
    };
    return {balanced(hits), balanced(margins)};
  }

 private:
  /// Per group: the cells' samples, and the sum of the squares of their sizes.
  [[nodiscard]] std::pair<Array, Array> sizesOf(const Indices& cells) const {
    std::pair<Array, Array> sizes(Array::Zero(labels_.groupCount), Array::Zero(labels_.groupCount));
    for (const Index c : cells) {
      const auto size = static_cast<double>(cells_[c].samples.size());
      sizes.first[cells_[c].group] += size;
      sizes.second[cells_[c].group] += size * size;
    }
    return sizes;
  }

  void addCells(const Matrix& values, const Indices& cells, double weight, Eigen::ArrayXXd& sums,
                Eigen::ArrayXXd& self) const {
    Array sum(values.rows());
    for (const Index c : cells) {
      const auto& [group, samples] = cells_[c];
      sum = values.col(samples[0]);
      for (size_t i = 1; i < samples.size(); ++i) sum += values.col(samples[i]).array();
      sums.col(group) += weight * sum;
      self.col(group) += weight * sum.square();
    }
  }

  /// Squared, without their noise. A group with one cell left borrows the others' noise.
  static Array centroidLengths(const Fold& fold, const Array& squares, const Array& self) {
    const Array plain = squares / fold.size.square();
    const Array clean = (squares - self) / fold.pairs;
    const auto replicated = fold.pairs > 0;
    const double noise = replicated.select((plain - clean) * fold.size, 0).sum() /
                         static_cast<double>(std::max<Index>(1, replicated.count()));
    return (fold.size > 0).select(replicated.select(clean, plain - noise / fold.size), kInfinity);
  }

  const Labelling& labels_;
  std::vector<Cell> cells_;
  Indices samples_;
  std::vector<Fold> folds_;
  Index rows_ = 0;
};

}  // namespace

Performance classifyHeldOut(const Blocks& data, const Labelling& labels, const ItemTest* test) {
  const Classifier classifier(labels);
  return classifier.performance(
      parallelSum(data.count(), classifier.rows(), labels.groupCount, [&](Index k, Matrix& total) {
        if (data.size(k) > 0) classifier.add(data.read(k), k, test, total);
      }));
}

}  // namespace dpca
