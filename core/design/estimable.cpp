#include "core/design/estimable.hpp"

#include "core/base/linalg.hpp"

namespace dpca {
namespace {

/// A term's covariance pattern M Z Z' M, where M takes out the fixed effects, held by its levels.
struct Pattern {
  Codes codes;
  std::vector<Indices> levels;
  Matrix fixedSums;  ///< (Z'Q)': fixed effects x levels, for an orthonormal Q.
  Matrix fixedCross;

  Pattern(Codes levelCodes, const Matrix& basis)
      : codes(std::move(levelCodes)), levels(members(codes, levelCount(codes))) {
    fixedSums.setZero(basis.cols(), std::ssize(levels));
    for (Index i = 0; i < basis.rows(); ++i) fixedSums.col(codes[i]) += basis.row(i).transpose();
    fixedCross = timesTranspose(fixedSums, fixedSums);
  }
};

/// The inner product of two patterns, |Za' M Zb|^2, from their cross-table in linear time.
double innerProduct(const Pattern& a, const Pattern& b) {
  double total = a.fixedCross.cwiseProduct(b.fixedCross).sum();
  Vector counts = Vector::Zero(std::ssize(b.levels));
  for (const Indices& level : a.levels) {
    for (const Index i : level) ++counts[b.codes[i]];
    for (const Index i : level)
      total += counts[b.codes[i]] - 2 * a.fixedSums.col(a.codes[i]).dot(b.fixedSums.col(b.codes[i]));
    for (const Index i : level) counts[b.codes[i]] = 0;
  }
  return total;
}

/// Whether pattern `k` lies outside the span of `others`, given all inner products.
bool addsDirection(const Matrix& gram, Indices others, Index k) {
  others.push_back(k);
  Matrix left = gram(others, others);
  const Index last = left.rows() - 1;
  constexpr double kNothing = 1e-9;
  for (Index j = 0; j < last; ++j) {
    if (left(j, j) <= kNothing * gram(others[j], others[j])) continue;
    for (Index i = j + 1; i <= last; ++i) left.col(i) -= left.col(j) * (left(j, i) / left(j, j));
  }
  return left(last, last) > kNothing * std::max(gram(k, k), 1e3);
}

}  // namespace

Matrix patternProducts(const std::vector<Codes>& groupings, const Matrix& fixed) {
  const Matrix basis = orthonormalise(fixed);
  std::vector<Pattern> patterns;
  Matrix gram(std::ssize(groupings), std::ssize(groupings));
  for (Index k = 0; k < gram.rows(); ++k) {
    patterns.emplace_back(groupings[k], basis);
    for (Index l = 0; l <= k; ++l) gram(k, l) = gram(l, k) = innerProduct(patterns[k], patterns[l]);
  }
  return gram;
}

std::vector<bool> estimableTerms(const std::vector<Term>& terms, const Matrix& fixed) {
  const Index count = std::ssize(terms);
  std::vector<Codes> groupings;
  std::map<std::tuple<bool, size_t, Indices>, Indices> bySimplicity;
  for (Index k = 0; k < count; ++k) {
    const Codes& codes = groupings.emplace_back(terms[k].codes);
    Indices sizes(levelCount(codes));
    for (const Index code : codes) ++sizes[code];
    std::ranges::sort(sizes, std::greater());
    bySimplicity[{terms[k].interaction, sizes.size(), sizes}].push_back(k);
  }
  groupings.push_back(range(fixed.rows()));
  const Matrix gram = patternProducts(groupings, fixed);

  std::vector<bool> estimable(count);
  Indices kept{count};
  for (const auto& [simplicity, peers] : bySimplicity) {
    const Indices simpler = kept;
    for (const Index k : peers) {
      Indices others = simpler;
      std::ranges::copy_if(peers, std::back_inserter(others), [&](Index l) { return l != k; });
      estimable[k] = addsDirection(gram, others, k);
      if (estimable[k]) kept.push_back(k);
    }
  }
  return estimable;
}

}  // namespace dpca
