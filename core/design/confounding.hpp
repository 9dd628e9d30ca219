#pragma once

// How the sheet's columns relate to each other, before any measurement is looked at.
#include "core/design/column.hpp"

namespace dpca {

/// Balanced: the counts are proportional. Nested: each level of `first` lies within one of `second`.
/// Inseparable: each determines the other.
BOOST_DEFINE_ENUM_CLASS(Relation, balanced, unbalanced, nested, inseparable)

struct ColumnPair {
  std::string first, second;
  Relation relation = Relation::balanced;
  /// From 0 to 1: Cramer's V, or the correlation (ratio) where a covariate takes part.
  double association = 0;
  bool confounded = false;  ///< The association is so strong that one effect can pass for the other.
};

ColumnPair relate(const Column& one, const Column& other);

/// Every pair of the factors and covariates that vary.
std::vector<ColumnPair> relateColumns(const std::vector<Column>& columns);

/// Whether each level of `finer` lies within one of `coarser`, among the samples that have both.
bool determines(const Column& finer, const Column& coarser);

/// Samples per pair of levels: first's levels x second's.
Matrix crossTable(const Column& first, const Column& second);

/// The share of the variance of `values` that a column explains. If `adjusted`, less what its
/// number of levels would explain by chance.
double explainedBy(const Column& column, const Vector& values, bool adjusted);

}  // namespace dpca
