#include "core/base/linear_model.hpp"

#include "core/base/linalg.hpp"
#include "core/base/summaries.hpp"

namespace dpca {
namespace {

/// A direction with less than this left of its length is rounding.
constexpr double kNothingLeft = 1e-8;

Indices gapsIn(const Matrix& values, Index item) {
  return where(values.cols(), [&](Index j) { return std::isnan(values(item, j)); });
}

}  // namespace

LinearModel::LinearModel(const Codes& blocks, const Vector& weights)
    : codes_(blocks),
      blocks_(std::ranges::max(blocks) + 1),
      weights_(weights.size() > 0 ? weights : Vector::Ones(std::ssize(blocks))),
      units_(weights_),
      basis_(std::ssize(blocks), 0) {
  for (Index j = 0; j < std::ssize(blocks); ++j) blocks_[blocks[j]].push_back(j);
  for (const Indices& block : blocks_) units_(block) /= weights_(block).norm();
}

Index LinearModel::add(const Matrix& columns) {
  Matrix rows = columns.transpose() * weights_.asDiagonal();
  const Vector lengths = rows.rowwise().norm();
  removeBlocks(rows, false);
  const Index before = basis_.cols();
  const Index offered = recipe_.rows();
  const Index room = std::min(before + columns.cols(), basis_.rows());
  basis_.conservativeResize(Eigen::NoChange, room);
  recipe_.conservativeResizeLike(Matrix::Zero(offered + columns.cols(), room));
  Index width = before;
  for (Index c = 0; c < columns.cols() && width < room; ++c) {
    Vector column = rows.row(c);
    Vector recipe = Vector::Unit(recipe_.rows(), offered + c);
    for (int pass = 0; pass < 2; ++pass) {
      const Vector along = basis_.leftCols(width).transpose() * column;
      column.noalias() -= basis_.leftCols(width) * along;
      recipe.noalias() -= recipe_.leftCols(width) * along;
    }
    const double length = column.norm();
    if (length <= kNothingLeft * lengths[c]) continue;
    basis_.col(width) = column / length;
    recipe_.col(width++) = recipe / length;
  }
  basis_.conservativeResize(Eigen::NoChange, width);
  recipe_.conservativeResize(Eigen::NoChange, width);
  return width - before;
}

Array LinearModel::leverages() const { return units_.array().square() + basis_.rowwise().squaredNorm().array(); }

void LinearModel::removeBlocks(Matrix& values, bool gaps) const {
  Array along(values.rows());
  Array length(values.rows());
  for (const Indices& block : blocks_) {
    along.setZero();
    length.setConstant(gaps ? 0 : 1);
    for (const Index j : block) {
      const auto x = values.col(j).array();
      if (gaps) {
        along += x.isNaN().select(0, units_[j] * x);
        length += (!x.isNaN()).cast<double>() * (units_[j] * units_[j]);
      } else {
        along += units_[j] * x;
      }
    }
    along /= length;
    for (const Index j : block) values.col(j).array() -= units_[j] * along;
  }
}

Matrix LinearModel::eliminate(const Indices& gaps, Vector& coordinates, double& df) const {
  // The basis's cross-product on the other samples, about the blocks' means there.
  const Index width = basis_.cols();
  std::map<Index, Indices> byBlock;
  for (const Index j : gaps) byBlock[codes_[j]].push_back(j);
  Matrix lost(std::ssize(gaps) + std::ssize(byBlock), width);
  Index row = 0;
  df -= static_cast<double>(gaps.size());
  for (const auto& [block, samples] : byBlock) {
    const Index last = row + std::ssize(samples);
    lost.row(last).setZero();
    for (const Index j : samples) {
      lost.row(row++) = basis_.row(j);
      lost.row(last) += units_[j] * basis_.row(j);
    }
    const bool empty = samples.size() == blocks_[block].size();
    df += empty ? 1 : 0;
    lost.row(row++) *= empty ? 0 : 1 / std::sqrt(1 - units_(samples).squaredNorm());
  }
  Matrix cross = Matrix::Identity(width, width) - crossProduct(lost);

  // Elimination in the columns' order, which passes over those that the gaps have emptied.
  for (Index k = 0; k < width; ++k) {
    const Index rest = width - k - 1;
    if (cross(k, k) < kNothingLeft) {
      cross.col(k).setZero();
      coordinates[k] = 0;
      ++df;
      continue;
    }
    coordinates.tail(rest) -= cross.col(k).tail(rest) * (coordinates[k] / cross(k, k));
    for (Index l = k + 1; l < width; ++l)
      cross.col(l).tail(width - l) -= cross.col(k).tail(width - l) * (cross(l, k) / cross(k, k));
  }
  return cross;
}

LinearModel::Fit LinearModel::fit(Matrix& values) const {
  if ((weights_.array() != 1).any()) values *= weights_.asDiagonal();
  const bool gaps = std::isnan(values.sum());
  removeBlocks(values, gaps);
  Fit result{.df = Array::Constant(values.rows(), static_cast<double>(values.cols() - rank()))};
  if (!gaps) {
    result.coordinates = times(values, basis_);
    if (basis_.cols() > 0) values -= timesTranspose(result.coordinates, basis_);
    return result;
  }
  Matrix filled = values;
  zeroMissing(filled);
  result.coordinates = times(filled, basis_);
  for (Index i = 0; i < values.rows(); ++i) {
    const Indices absent = gapsIn(values, i);
    if (absent.empty()) continue;
    Vector coordinates = result.coordinates.row(i);
    const Matrix cross = eliminate(absent, coordinates, result.df[i]);
    for (Index k = cross.cols() - 1; k >= 0; --k) {
      const Index rest = cross.cols() - k - 1;
      if (cross(k, k) > 0)
        coordinates[k] = (coordinates[k] - cross.col(k).tail(rest).dot(coordinates.tail(rest))) / cross(k, k);
    }
    result.coordinates.row(i) = coordinates;
  }
  if (basis_.cols() == 0) return result;
  values -= timesTranspose(result.coordinates, basis_);
  removeBlocks(values, true);
  return result;
}

LinearModel::Split LinearModel::split(Matrix values, Index last) const {
  removeBlocks(values, true);
  Matrix filled = values;
  zeroMissing(filled);
  const Matrix all = times(filled, basis_);
  Split result{Array(values.rows()), filled.rowwise().squaredNorm(),
               Array::Constant(values.rows(), static_cast<double>(values.cols() - rank()))};
  for (Index i = 0; i < values.rows(); ++i) {
    const Indices absent = gapsIn(values, i);
    Vector coordinates = all.row(i);
    Array pivots = Array::Ones(all.cols());
    if (!absent.empty()) pivots = eliminate(absent, coordinates, result.df[i]).diagonal();
    const Array squares = (pivots > 0).select(coordinates.array().square() / pivots, 0);
    result.explained[i] = squares.tail(last).sum();
    result.left[i] = std::max(0.0, result.left[i] - squares.sum());
  }
  return result;
}

Matrix LinearModel::coefficients(const Fit& fit) const { return timesTranspose(fit.coordinates, recipe_); }

}  // namespace dpca
