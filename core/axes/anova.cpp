#include "core/axes/anova.hpp"

#include "core/base/distributions.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

/// Per row and group, over the values that are not missing.
struct GroupSums {
  Eigen::ArrayXXd count, sum, squares;
};

GroupSums sumByGroup(const Matrix& values, const std::vector<Indices>& groups) {
  const Eigen::ArrayXXd blank(values.rows(), std::ssize(groups));
  GroupSums sums{blank, blank, blank};
  for (Index g = 0; g < std::ssize(groups); ++g) {
    const Moments moments = rowMoments(values, groups[g]);
    const Array mean = (moments.count > 0).select(moments.mean, 0);
    sums.count.col(g) = moments.count;
    sums.sum.col(g) = moments.count * mean;
    sums.squares.col(g) = moments.squares + moments.count * mean.square();
  }
  return sums;
}

/// Per item: the sums of squares and degrees of freedom of the groups and of the residual.
struct Tables {
  Array between, within, betweenDf, withinDf;
};

Tables oneWay(const GroupSums& sums) {
  const Index rows = sums.sum.rows();
  Array fitted = Array::Zero(rows);
  Array groups = Array::Zero(rows);
  for (Index g = 0; g < sums.sum.cols(); ++g) {
    fitted += sums.sum.col(g).square() / sums.count.col(g).max(1);
    groups += sums.count.col(g).min(1);
  }
  const Array count = sums.count.rowwise().sum();
  return {fitted - sums.sum.rowwise().sum().square() / count.max(1), sums.squares.rowwise().sum() - fitted, groups - 1,
          count - groups};
}

/// Groups after probes, as anova(lm(y ~ probe + group)): the probes are swept out, and the groups'
/// normal equations are eliminated one by one, which also counts their rank.
Tables twoWay(const GroupSums& sums, std::span<const Index> starts) {
  const Index items = std::ssize(starts) - 1;
  const Index groups = sums.sum.cols();
  Tables tables{Array::Zero(items), Array::Zero(items), Array::Zero(items), Array::Zero(items)};
  Matrix normal(groups, groups);
  Vector right(groups);
  Vector count(groups);
  for (Index i = 0; i < items; ++i) {
    normal.setZero();
    right.setZero();
    for (Index row = starts[i] - starts[0]; row < starts[i + 1] - starts[0]; ++row) {
      count = sums.count.row(row);
      const double n = count.sum();
      if (n == 0) continue;
      const double mean = sums.sum.row(row).sum() / n;
      normal.diagonal() += count;
      normal -= count.lazyProduct(count.transpose()) / n;
      right += sums.sum.row(row).matrix().transpose() - mean * count;
      tables.within[i] += sums.squares.row(row).sum() - n * mean * mean;
      tables.withinDf[i] += n - 1;
    }
    for (Index g = 0; g < groups; ++g) {
      const double pivot = normal(g, g);
      if (pivot < 1e-8) continue;
      tables.between[i] += right[g] * right[g] / pivot;
      ++tables.betweenDf[i];
      right -= normal.col(g) * (right[g] / pivot);
      for (Index h = g + 1; h < groups; ++h) normal.col(h) -= normal.col(g) * (normal(g, h) / pivot);
    }
  }
  tables.within -= tables.between;
  tables.withinDf -= tables.betweenDf;
  return tables;
}

}  // namespace

Array ItemTest::passes(Index block, const Matrix& items, const Indices& samples, const Codes& groups,
                       Index groupCount) const {
  Matrix rows = probes_ ? probes_->values.read(block) : items;
  rows.array().colwise() -= rowMeans(rows, samples);
  const GroupSums sums = sumByGroup(rows, members(groups, groupCount));
  const Tables tables =
      probes_
          ? twoWay(sums, std::span(probes_->starts).subspan(starts_[block], starts_[block + 1] - starts_[block] + 1))
          : oneWay(sums);
  Array passed = Array::Zero(tables.between.size());
  std::pair<double, double> last;
  double limit = 0;
  for (Index i = 0; i < passed.size(); ++i) {
    const std::pair df(tables.betweenDf[i], tables.withinDf[i]);
    if (df.first < 1 || df.second < 1) continue;
    if (std::exchange(last, df) != df) limit = critical(df.first, df.second) * df.first / df.second;
    passed[i] = tables.between[i] > limit * std::max(tables.within[i], 0.0) ? 1 : 0;
  }
  return passed;
}

double ItemTest::critical(double numeratorDf, double denominatorDf) const {
  const std::scoped_lock lock(mutex_);
  const auto [entry, added] = criticals_.try_emplace({numeratorDf, denominatorDf});
  if (added) entry->second = criticalF(p_, numeratorDf, denominatorDf);
  return entry->second;
}

}  // namespace dpca
