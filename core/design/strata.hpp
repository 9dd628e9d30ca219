#pragma once

// With units, a term is judged between them on their means, and within them on what is left.
#include "core/base/linear_model.hpp"
#include "core/design/comparison.hpp"

namespace dpca {

struct Stratum {
  std::vector<Indices> cells;  ///< The samples whose mean is one observation.
  Codes blocks;                ///< Per cell: its unit, or zero where units are not taken out.
  double information = 0;      ///< How many of the term's degrees of freedom lie here.

  /// cells x regressors, from samples x regressors.
  [[nodiscard]] Matrix averaged(const Matrix& bySample) const;
};

/// A comparison with its names looked up.
struct Stratified {
  Column term;                  ///< Without a value for the samples that take no part.
  Indices samples;              ///< Those that do.
  Names untested;               ///< Groups of one unit, which take no part either.
  Names lacking;                ///< Columns that go with the term, so that samples without their values take no part.
  Codes units;                  ///< Per sample; empty without a unit.
  Matrix regressors;            ///< samples x the term's.
  std::vector<Stratum> strata;  ///< The more informative first. None if there is nothing to compare.
};

/// The term as a factor, or as a covariate if it is to be a trend.
Column comparedColumn(const std::vector<Column>& columns, const std::string& term, std::optional<bool> trend);

Stratified stratify(const std::vector<Column>& columns, const Comparison& comparison);

/// The null and the full model of a stratum, built up together.
struct NestedModels {
  NestedModels(const Stratum& stratum, const Matrix& term);
  [[nodiscard]] NestedModels with(const Matrix& averaged) const;

  [[nodiscard]] Index termDf() const { return full.rank() - null.rank(); }
  [[nodiscard]] Index residualDf() const { return full.basis().rows() - full.rank(); }
  /// The share of the term's directions that the null model leaves.
  [[nodiscard]] double termLeft() const;

  LinearModel null, full;
  Index termWidth;
};

}  // namespace dpca
