#pragma once

// The restricted likelihood of y ~ N(X beta, sigma^2 V), V = I + sum_k theta_k Z_k Z_k', with beta
// and sigma^2 profiled out. Several responses may share theta and sigma^2.
//
// The term with most levels, the "first", is eliminated by its diagonal block: with V1 = I +
// theta_1 Z_1 Z_1' and R = [the other Z_k, X], what is left is Omega = L R' V1^-1 R L + I, where L
// holds sqrt(theta). A term whose theta is zero takes no room in Omega.
#include "core/base/types.hpp"

namespace dpca {

/// What all responses share: the design's cross-products, formed once.
struct RemlDesign {
  /// Each column of `slopes` is a further term, of one level, whose effect is multiplied by it. They need a factor
  /// beside them.
  RemlDesign(std::vector<Codes> terms, Matrix fixedEffects, const Matrix& slopes = {});

  struct Entry {
    Index column;
    double value;
  };

  std::vector<Codes> codes;    ///< Per term. The first term is codes[0].
  std::vector<Vector> values;  ///< Per term: a slope's multipliers, or empty.
  Indices order;               ///< Per term here: its place in the caller's list.
  Indices offsets;             ///< Term k > 0 has the columns of R from offsets[k]; X starts at offsets.back().
  Matrix fixed;                ///< X
  Array sizes;                 ///< Samples per level of the first term.
  std::vector<std::vector<Entry>> sums;  ///< Per level of the first term: its row of Z_1'R.
  Matrix within;                         ///< R'R about those levels' means.
  Matrix total;                          ///< R'R
  Matrix likeness;                       ///< terms x terms: the cosines between their covariance patterns.
  double df;

  /// The entry of Z_k in a sample's row.
  [[nodiscard]] double entry(Index k, Index sample) const { return values[k].size() > 0 ? values[k][sample] : 1; }
  [[nodiscard]] Index terms() const { return std::ssize(order); }
  [[nodiscard]] Index columns() const { return total.cols(); }
  [[nodiscard]] Index levels(Index term) const { return term == 0 ? sizes.size() : offsets[term + 1] - offsets[term]; }
};

struct RemlResponses {
  RemlResponses(const RemlDesign& design, const Matrix& samplesByResponses);

  Matrix deviations;  ///< samples x responses, about the means of the first term's levels.
  Matrix means;       ///< Its levels x responses.
  Matrix within;      ///< R' deviations
  double squares;     ///< About each response's mean.
};

/// The likelihood at one theta.
struct RemlPoint {
  Vector theta;
  double value = kInfinity;  ///< -2 log likelihood, up to a constant.
  double squares = 0;        ///< y'Py, summed over responses.

  Array shrink;                ///< 1 / (1 + theta_1 size), per level of the first term.
  Matrix cross;                ///< R' V1^-1 R, unless theta_1 is zero.
  Indices active;              ///< The columns of R in Omega.
  Array roots;                 ///< L, per active column.
  Matrix factor;               ///< Omega's Cholesky factor.
  Matrix effects;              ///< Active columns x responses: the random effects and, last, beta.
  Matrix firstScores, scores;  ///< Z_1'Py and R'Py; of the latter, only the terms' rows.

  [[nodiscard]] const Matrix& crossOf(const RemlDesign& design) const {
    return cross.size() > 0 ? cross : design.total;
  }
};

/// `floor` is added to y'Py.
RemlPoint evaluate(const RemlDesign& design, const RemlResponses& responses, const Vector& theta, double floor);

/// Derivatives with respect to the free terms: those above zero, and those that want to be.
struct RemlDerivatives {
  Indices free;
  Vector gradient;
  Matrix hessian, information;  ///< Observed and expected.
  Vector traces;                ///< tr(Z_k'PZ_k)
  Vector scales;                ///< The change in theta_k that about doubles the variance along the term.
};

RemlDerivatives differentiate(const RemlDesign& design, const RemlPoint& point);

}  // namespace dpca
