#include "core/variance/likelihood.hpp"

#include "core/base/linalg.hpp"
#include "core/base/say.hpp"
#include "core/design/estimable.hpp"

namespace dpca {
namespace {

constexpr Index kMostLevels = 4'000;

using Entries = std::vector<RemlDesign::Entry>;

/// Adds weight e e' to the lower triangle. The entries' columns ascend.
void addOuter(const Entries& entries, double weight, Matrix& square) {
  for (auto a = entries.begin(); a != entries.end(); ++a) {
    double* column = square.col(a->column).data();
    const double scaled = weight * a->value;
    for (auto b = a; b != entries.end(); ++b) column[b->column] += scaled * b->value;
  }
}

/// Adds Z_k' values to `levels`.
void addByLevel(const RemlDesign& design, Index k, const double* values, double* levels) {
  const Codes& codes = design.codes[k];
  if (design.values[k].size() > 0) {
    *levels += design.values[k].dot(Eigen::Map<const Vector>(values, std::ssize(codes)));
    return;
  }
  for (size_t i = 0; i < codes.size(); ++i) levels[codes[i]] += values[i];
}

/// Subtracts the means of the first term's levels from `values`, and returns them.
Array removeMeans(const RemlDesign& design, Eigen::Ref<Vector> values) {
  Array means = Array::Zero(design.sizes.size());
  addByLevel(design, 0, values.data(), means.data());
  means /= design.sizes;
  for (Index i = 0; i < values.size(); ++i) values[i] -= means[design.codes[0][i]];
  return means;
}

/// Sets Omega's factor and returns log det V + log det X'V^-1X, or infinity.
double factorAt(const RemlDesign& design, RemlPoint& point) {
  const double first = design.terms() > 0 ? point.theta[0] : 0;
  point.shrink = 1 / (1 + first * design.sizes);
  if (first > 0) {
    // Built up from `within`, not down from `total`: no cancellation when theta_1 is huge.
    point.cross = design.within;
    for (Index j = 0; j < design.sizes.size(); ++j)
      addOuter(design.sums[j], point.shrink[j] / design.sizes[j], point.cross);
    mirrorLower(point.cross);
  }
  Array roots = Array::Ones(design.columns());
  for (Index k = 1; k < design.terms(); ++k)
    roots.segment(design.offsets[k], design.levels(k)) = std::sqrt(point.theta[k]);
  point.active.reserve(design.columns());
  for (Index c = 0; c < design.columns(); ++c) {
    if (roots[c] > 0) point.active.push_back(c);
  }
  const Index size = std::ssize(point.active);
  point.roots.resize(size);
  for (Index a = 0; a < size; ++a) point.roots[a] = roots[point.active[a]];
  point.factor.resize(size, size);
  const Matrix& cross = point.crossOf(design);
  for (Index a = 0; a < size; ++a) {
    for (Index b = a; b < size; ++b)
      point.factor(b, a) = point.roots[a] * point.roots[b] * cross(point.active[b], point.active[a]);
  }
  point.factor.diagonal().head(size - design.fixed.cols()).array() += 1;
  if (!factorise(point.factor)) return kInfinity;
  return 2 * point.factor.diagonal().array().log().sum() - (first > 0 ? point.shrink.log().sum() : 0);
}

}  // namespace

RemlDesign::RemlDesign(std::vector<Codes> terms, Matrix fixedEffects, const Matrix& slopes)
    : order(orderBy(std::ssize(terms), [&](Index k) { return -levelCount(terms[k]); })),
      offsets{0, 0},
      fixed(std::move(fixedEffects)),
      df(static_cast<double>(fixed.rows() - fixed.cols())) {
  for (const Index k : order) codes.push_back(std::move(terms[k]));
  values.resize(std::max<size_t>(1, codes.size()));
  for (const auto slope : slopes.colwise()) {
    order.push_back(std::ssize(order));
    codes.emplace_back(fixed.rows(), 0);
    values.emplace_back(slope);
  }
  // A model of covariates alone gets a first term whose theta stays zero.
  if (codes.empty()) codes.emplace_back(fixed.rows(), 0);
  for (size_t k = 1; k < codes.size(); ++k) offsets.push_back(offsets.back() + levelCount(codes[k]));
  if (offsets.back() > kMostLevels) {
    throw InputError(say("modelTooLarge", kMostLevels));
  }
  const Index width = offsets.back() + fixed.cols();
  total.setZero(width, width);
  const auto levels = members(codes[0], levelCount(codes[0]));
  sizes.resize(std::ssize(levels));
  for (const Indices& level : levels) {
    std::map<Index, double> sum;
    for (const Index i : level) {
      Entries row;
      for (size_t k = 1; k < codes.size(); ++k)
        row.push_back({offsets[k] + codes[k][i], entry(static_cast<Index>(k), i)});
      for (Index c = 0; c < fixed.cols(); ++c) row.push_back({offsets.back() + c, fixed(i, c)});
      addOuter(row, 1, total);
      for (const auto& [column, value] : row) sum[column] += value;
    }
    sizes[std::ssize(sums)] = static_cast<double>(level.size());
    Entries& entries = sums.emplace_back();
    for (const auto& [column, value] : sum) entries.push_back({column, value});
  }
  within = total;
  for (Index j = 0; j < sizes.size(); ++j) {
    // Divided last, so that a column that is constant within levels comes out as exactly zero.
    for (auto a = sums[j].begin(); a != sums[j].end(); ++a) {
      for (auto b = a; b != sums[j].end(); ++b) within(b->column, a->column) -= a->value * b->value / sizes[j];
    }
  }
  mirrorLower(total);
  likeness = patternProducts(codes, fixed);
  const Vector scale = likeness.diagonal().cwiseSqrt().cwiseInverse();
  likeness = scale.asDiagonal() * likeness * scale.asDiagonal();
  // A slope may rival any term.
  likeness.rightCols(slopes.cols()).setOnes();
  likeness.bottomRows(slopes.cols()).setOnes();
}

RemlResponses::RemlResponses(const RemlDesign& design, const Matrix& samplesByResponses)
    : deviations(samplesByResponses.rowwise() - samplesByResponses.colwise().mean()),
      means(design.sizes.size(), deviations.cols()),
      within(Matrix::Zero(design.columns(), deviations.cols())),
      squares(deviations.squaredNorm()) {
  for (Index r = 0; r < deviations.cols(); ++r) {
    means.col(r) = removeMeans(design, deviations.col(r));
    for (Index k = 1; k < design.terms(); ++k)
      addByLevel(design, k, deviations.col(r).data(), &within(design.offsets[k], r));
    for (Index c = 0; c < design.fixed.cols(); ++c)
      within(design.offsets.back() + c, r) = design.fixed.col(c).dot(deviations.col(r));
  }
}

RemlPoint evaluate(const RemlDesign& design, const RemlResponses& responses, const Vector& theta, double floor) {
  RemlPoint point{.theta = theta};
  const double logDeterminant = factorAt(design, point);
  if (!std::isfinite(logDeterminant)) return point;
  const Index count = responses.means.cols();
  const Index size = std::ssize(point.active);
  const Index random = size - design.fixed.cols();

  point.effects.resize(size, count);
  Vector work(design.columns());
  for (Index r = 0; r < count; ++r) {
    work = responses.within.col(r);
    for (Index j = 0; j < design.sizes.size(); ++j) {
      const double weight = point.shrink[j] * responses.means(j, r);
      for (const auto& [column, value] : design.sums[j]) work[column] += weight * value;
    }
    for (Index a = 0; a < size; ++a) point.effects(a, r) = point.roots[a] * work[point.active[a]];
  }
  solveFactorised(point.factor, point.effects);
  point.squares = floor + point.effects.topRows(random).squaredNorm();
  point.effects.array().colwise() *= point.roots;

  // y'Py is summed from residuals, not as a difference, so it stays exact when it is tiny.
  point.firstScores.resize(design.sizes.size(), count);
  point.scores.setZero(design.offsets.back(), count);
  Vector residual(design.fixed.rows());
  for (Index r = 0; r < count; ++r) {
    residual = responses.deviations.col(r);
    for (Index c = 0; c < design.fixed.cols(); ++c) residual -= point.effects(random + c, r) * design.fixed.col(c);
    for (Index k = 1, at = 0; k < design.terms(); ++k) {
      if (theta[k] == 0) continue;
      const double* effects = &point.effects(at, r);
      if (design.values[k].size() > 0) {
        residual -= *effects * design.values[k];
      } else {
        for (Index i = 0; i < residual.size(); ++i) residual[i] -= effects[design.codes[k][i]];
      }
      point.scores.col(r).segment(design.offsets[k], design.levels(k)) =
          point.effects.col(r).segment(at, design.levels(k)) / theta[k];
      at += design.levels(k);
    }
    Array means = removeMeans(design, residual);
    means += responses.means.col(r).array();
    point.firstScores.col(r) = design.sizes * point.shrink * means;
    point.squares += residual.squaredNorm() + point.firstScores.col(r).dot(means.matrix());
    means *= point.shrink;
    for (Index i = 0; i < residual.size(); ++i) residual[i] += means[design.codes[0][i]];
    for (Index k = 1; k < design.terms(); ++k) {
      if (theta[k] == 0) addByLevel(design, k, residual.data(), &point.scores(design.offsets[k], r));
    }
  }
  point.value = logDeterminant + design.df * std::log(point.squares / responses.squares);
  return point;
}

}  // namespace dpca
