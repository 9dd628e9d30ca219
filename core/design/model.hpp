#pragma once

// The terms of a variance model, and which of them the design can estimate.
#include "core/design/column.hpp"

namespace dpca {

struct ModelOptions {
  Names factors;  ///< Columns of the sheet. Those typed as covariates enter as slopes.
  bool interactions = true;
  Names without;  ///< Terms that are switched off.
};

struct Term {
  std::string name;  ///< "A", "A:B", or "A = B" for terms that group the samples alike.
  Names columns;
  Codes codes;  ///< Per sample of the model.
  bool interaction = false;
};

struct Dropped {
  std::string term;
  Message reason;
};

struct Model {
  Indices samples;  ///< Those with a value in every chosen column.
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
