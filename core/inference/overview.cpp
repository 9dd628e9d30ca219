#include "core/inference/overview.hpp"

#include "core/base/parallel.hpp"
#include "core/base/spectrum.hpp"

namespace dpca {
namespace {

Explained explain(const SampleSpace& space, const Column& column) {
  const Indices known = where(std::ssize(column.codes), [&](Index i) { return column.codes[i] != kNone; });
  const auto n = static_cast<double>(known.size());
  const auto sumOf = [&](const Indices& samples) -> Vector {
    return space.factor(Eigen::placeholders::all, samples).rowwise().sum();
  };
  const double byMean = sumOf(known).squaredNorm() / n;
  double explained = 0;
  double df = 1;
  if (column.type == ColumnType::covariate) {
    const Vector x = column.numbers(known).array() - column.numbers(known).mean();
    explained = (space.factor(Eigen::placeholders::all, known) * x.normalized()).squaredNorm();
  } else {
    df = static_cast<double>(column.levels.size() - 1);
    for (const Indices& level : members(column.codes, std::ssize(column.levels)))
      explained += sumOf(level).squaredNorm() / static_cast<double>(level.size());
    explained -= byMean;
  }
  const double total = space.squares(known).sum() - byMean;
  if (df >= n - 1 || !(total > 0)) return {};
  return {column.name, std::clamp(1 - (1 - explained / total) * (n - 1) / (n - 1 - df), 0.0, 1.0), std::ssize(known)};
}

}  // namespace

std::vector<Explained> rankColumns(const SampleSpace& space, const std::vector<Column>& columns) {
  std::vector<Explained> ranked(columns.size());
  parallelFor(std::ssize(columns), [&](Index j) {
    if (varies(columns[j])) ranked[j] = explain(space, columns[j]);
  });
  std::erase_if(ranked, [](const Explained& each) { return each.samples == 0; });
  std::ranges::stable_sort(ranked, std::greater(), &Explained::share);
  return ranked;
}

Ordination leadingComponents(const SampleSpace& space, Index count, const Vector& known) {
  const Matrix& factor = space.factor;
  const auto items = static_cast<double>(space.items);
  const Vector taken =
      known.size() > 0 ? Vector((known.array() - known.mean()) * std::sqrt(items)) : Vector::Zero(factor.cols());
  const auto apply = [&](const Vector& x) -> Vector {
    return factor.transpose() * (factor * x) - taken * taken.dot(x);
  };
  Leading found = leadingEigen(apply, factor.cols(), count);
  const double total = space.squares.sum();
  const Index kept = (found.values.array() > 1e-10 * total).count();
  for (auto vector : found.vectors.colwise()) {
    if (vector.array().cube().sum() < 0) vector = -vector;
  }
  return {found.vectors.leftCols(kept) * (found.values.head(kept) / items).cwiseSqrt().asDiagonal(),
          found.values.head(kept) / total};
}

}  // namespace dpca
