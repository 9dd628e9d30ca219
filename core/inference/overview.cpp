#include "core/inference/overview.hpp"

#include "core/base/linalg.hpp"
#include "core/base/linear_model.hpp"
#include "core/base/parallel.hpp"
#include "core/base/spectrum.hpp"
#include "core/design/confounding.hpp"
#include "core/design/term.hpp"

namespace dpca {
namespace {

/// The column's sum of squares after `others`, less what its degrees of freedom would take by chance,
/// as a share of all. Missing if that cannot be told.
double omegaSquared(const Matrix& values, const Column& column, const Matrix& others) {
  const auto fit = [&](const Codes& blocks, const Matrix& more) {
    LinearModel model(blocks);
    model.add(more);
    Matrix residuals = values;
    model.fit(residuals);
    return std::pair(residuals.squaredNorm(), static_cast<double>(values.cols() - model.rank()));
  };
  const Codes none(values.cols(), 0);
  const double total = (values.colwise() - values.rowwise().mean()).squaredNorm();
  const auto [before, dfBefore] = fit(none, others);
  const bool slope = column.type == ColumnType::covariate;
  Matrix all = others;
  if (slope) appendColumns(all, regressors(column));
  const auto [after, df] = fit(slope ? none : column.codes, all);
  return df > 0 && total > 0 ? std::clamp((before - after / df * dfBefore) / total, 0.0, 1.0) : kMissing;
}

Explained explain(const SampleSpace& space, const Column& column, const std::vector<const Column*>& modelled) {
  const Indices known = where(std::ssize(column.codes), [&](Index i) { return column.codes[i] != kNone; });
  const Matrix values = space.factor(Eigen::placeholders::all, known);
  const Column own = subset(column, known);
  Matrix others(std::ssize(known), 0);
  const double alone = omegaSquared(values, own, others);
  if (std::isnan(alone)) return {};
  for (const Column* other : modelled) {
    // One that fixes the column would leave it nothing, and a large one costs more than it tells.
    if (other->type == ColumnType::factor && (determines(*other, column) || other->levels.size() > 30)) continue;
    if (other != &column) appendColumns(others, regressors(subset(*other, known)));
  }
  return {column.name, others.cols() > 0 ? std::fmax(alone, omegaSquared(values, own, others)) : alone,
          std::ssize(known)};
}

}  // namespace

std::vector<Explained> rankColumns(const SampleSpace& space, const std::vector<Column>& columns,
                                   const Names& modelled) {
  std::vector<const Column*> model;
  for (const std::string& name : modelled) model.push_back(&columnNamed(columns, name));
  std::vector<Explained> ranked(columns.size());
  parallelFor(std::ssize(columns), [&](Index j) {
    if (varies(columns[j])) ranked[j] = explain(space, columns[j], model);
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
