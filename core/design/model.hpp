#pragma once

// The terms of a variance model, and which of them the design can estimate.
#include "core/design/column.hpp"

namespace dpca {

struct ModelOptions {
  Names factors;  ///< Columns of the sheet. Those typed as covariates enter as slopes.
  bool interactions = true;
  Names without;  ///< Terms that are switched off.
  /// For shares of the data's own variance: a sample that lacks a value stays in, with a level of its
  /// own or the mean, and covariates are random slopes. Otherwise it is classic PVCA's model.
  bool everySample = false;
};

struct Term {
  std::string name;  ///< "A", "A:B", or "A = B" for terms that group the samples alike.
  Names columns;
  Codes codes;  ///< Per sample of the model.
  bool interaction = false;
  std::string plain;  ///< Its name with one column for each set that groups the samples alike.
};

struct Dropped {
  std::string term;
  Message reason;
};

struct Model {
  Indices samples;  ///< All, or those with a value in every chosen column.
  std::vector<Term> terms;
  Names covariateNames;
  Matrix covariates;  ///< samples x covariates
  std::vector<Dropped> dropped;
  Names switches;  ///< Every name that `without` can take.

  /// The terms, the covariates, then "residual": the order of every vector of shares.
  [[nodiscard]] Names shareNames() const;
};

Model buildModel(const std::vector<Column>& columns, Index sampleCount, const ModelOptions& options);

/// An intercept, then the covariates with mean 0 and variance 1.
Matrix fixedEffects(const Matrix& covariates);

}  // namespace dpca
