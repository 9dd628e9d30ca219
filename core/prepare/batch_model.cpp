#include "core/prepare/batch_model.hpp"

#include "core/base/linalg.hpp"
#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/design/model.hpp"

namespace dpca {
namespace {

constexpr Index kMostColumns = 1'000;

Matrix columnsFor(const Column& column, bool asFactor) {
  if (!asFactor) return fixedEffects(column.numbers).rightCols(1);
  if (std::ssize(column.levels) > kMostColumns) throw InputError(say("tooManyLevels", column.name, kMostColumns));
  Matrix indicators = Matrix::Zero(std::ssize(column.codes), std::ssize(column.levels));
  for (Index i = 0; i < indicators.rows(); ++i) indicators(i, column.codes[i]) = 1;
  return indicators;
}

Matrix beside(Matrix left, const Matrix& right) {
  appendColumns(left, right);
  return left;
}

/// a b, where b is mostly zeros, as a design of indicators is.
Matrix timesSparse(const MatrixView& a, const MatrixView& b) {
  Matrix product = Matrix::Zero(a.rows(), b.cols());
  for (Index j = 0; j < b.cols(); ++j) {
    for (Index k = 0; k < b.rows(); ++k) {
      if (b(k, j) != 0) product.col(j) += b(k, j) * a.col(k);
    }
  }
  return product;
}

/// An intercept and the kept columns, without what they repeat of each other.
Matrix keptDesign(Index samples, std::span<const Column> kept) {
  Matrix design = Matrix::Ones(samples, 1);
  for (const Column& column : kept) design = beside(design, columnsFor(column, column.type != ColumnType::covariate));
  return design(Eigen::placeholders::all, independentColumns(design));
}

bool areIndependent(const Matrix& kept, const Matrix& batches) {
  return std::ssize(independentColumns(beside(kept, batches))) == kept.cols() + batches.cols() - 1;
}

}  // namespace

bool isSeparable(const Column& batch, const Column& column) {
  const Indices known =
      where(std::ssize(batch.codes), [&](Index i) { return batch.codes[i] != kNone && column.codes[i] != kNone; });
  if (known.empty()) return true;
  const Column part = subset(column, known);
  return areIndependent(keptDesign(std::ssize(known), {&part, 1}), columnsFor(subset(batch, known), true));
}

BatchModel::BatchModel(const Column& batch, const std::vector<Column>& allKept, Index reference,
                       const Indices& training)
    : batches_(batch.levels.size()),
      targets_(members(batch.codes, std::ssize(batch.levels))),
      training_(training),
      reference_(reference) {
  for (const Index i : training) batches_[batch.codes[i]].push_back(i);
  std::vector<Column> kept;
  kept.reserve(allKept.size());
  for (const Column& column : allKept) kept.push_back(subset(column, training));
  const Column trained = subset(batch, training);
  const Matrix protectedPart = keptDesign(std::ssize(training), kept);
  if (!areIndependent(protectedPart, columnsFor(trained, true))) {
    Names culprits;
    Names all;
    for (const Column& column : kept) {
      all.push_back(column.name);
      if (!isSeparable(trained, column)) culprits.push_back(column.name);
    }
    throw InputError(say("inseparableBatch", batch.name, culprits.empty() ? all : culprits));
  }
  const auto all = Eigen::placeholders::all;
  keptDesign_ = protectedPart.colwise().mean().replicate(std::ssize(batch.codes), 1);
  keptDesign_(training, all) = protectedPart;
  design_.setZero(keptDesign_.rows(), keptDesign_.cols() + std::ssize(batches_));
  design_(training, all) = beside(protectedPart, columnsFor(batch, true)(training, all));
  cross_ = crossProduct(design_);
  solver_ = solve(cross_, Matrix::Identity(cross_.rows(), cross_.cols()));
}

Matrix BatchModel::solve(Matrix cross, Matrix right) const {
  // The batches repeat the intercept, and gaps can make more columns repeat. Two slight ridges
  // pick the solution with the smallest batch effects; a second round takes their bias out.
  Vector ridge = Vector::Constant(cross.rows(), 1e-12 * cross_(0, 0));
  ridge.tail(std::ssize(batches_)) *= 1e4;
  cross.diagonal() += ridge;
  factorise(cross);
  solveFactorised(cross, right);
  Matrix bias = ridge.asDiagonal() * right;
  solveFactorised(cross, bias);
  return right + bias;
}

BatchFit BatchModel::fit(const Matrix& values) const {
  const Index count = std::ssize(batches_);
  const Index width = design_.cols() - count;
  const Array means = rowMeans(values, training_);
  Matrix centred = values.array().colwise() - means;
  const Vector sums = timesSparse(centred, design_.leftCols(1));
  zeroMissing(centred);
  const Matrix totals = timesSparse(centred, design_);
  Matrix coefficients = timesTranspose(totals, solver_);
  for (Index i = 0; i < values.rows(); ++i) {
    if (!std::isnan(sums[i])) continue;
    const Indices gaps = where(values.cols(), [&](Index j) { return std::isnan(values(i, j)); });
    const Matrix cross = cross_ - crossProduct(Matrix(design_(gaps, Eigen::placeholders::all)));
    coefficients.row(i) = solve(cross, totals.row(i).transpose()).transpose();
    for (Index c = width; c < cross.cols(); ++c) {
      if (cross(c, c) < 0.5) coefficients(i, c) = kMissing;
    }
  }
  for (Index b = 0; b < count; ++b) {
    if (batches_[b].empty()) coefficients.col(width + b).setConstant(kMissing);
  }
  BatchFit fit{.effects = coefficients.rightCols(count)};
  const Array level = rowMeans(fit.effects, range(count));
  fit.effects.array().colwise() -= level;
  coefficients.col(0).array() += means + level;
  fit.kept = timesSparse(coefficients.leftCols(width), keptDesign_.transpose());
  return fit;
}

}  // namespace dpca
