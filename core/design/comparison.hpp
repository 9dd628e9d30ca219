#pragma once

// How one term is to be judged under the design: what is allowed for, and what the unit is.
#include "core/design/roles.hpp"

namespace dpca {

struct Comparison {
  std::string term;
  Names adjust;
  std::optional<std::string> unit;
  std::optional<bool> trend;  ///< The term's numbers enter as a slope. Unset: if it is a covariate.
  Names holdOut;              ///< Levels of the term that take no part.
};

struct LeftOut {
  std::string column;
  Message why;
};

struct PlannedComparison {
  Comparison comparison;
  std::vector<LeftOut> leftOut;  ///< Columns with a role that are not allowed for.
};

struct ComparisonOptions {
  std::string term;
  /// Ask what the term adds to the studied columns that it divides, as an interaction does to its factors.
  bool beyond = false;
  std::optional<bool> trend;
  bool unitChosen = false;  ///< Then `unit` is used as it is.
  std::optional<std::string> unit;
};

PlannedComparison planComparison(const std::vector<Column>& columns, const Design& design,
                                 const ComparisonOptions& options);

}  // namespace dpca
