#pragma once

#include "core/prepare/recipe.hpp"

namespace dpca {

struct PrepareOptions {
  Preparation method = Preparation::automatic;
  bool quantile = false, medianCentre = false;
  /// Whether rows that share a name are one gene's probes. Unset: if the file looks so.
  std::optional<bool> probes;
  std::optional<double> maxMissing;  ///< The share of samples that an item may lack.
  std::optional<Index> mostVariable;
};

struct Prepared {
  Study study;
  Preparation method = Preparation::none;
  std::string scale;   ///< What the values now are: "log2 CPM".
  Messages steps;      ///< What the values looked like, and what was done.
  double missing = 0;  ///< How many values the file lacks.
  /// Works out the recipe, which only saving needs.
  std::function<Recipe()> freeze;
};

/// Samples and items with no values at all are left out, and reported.
Prepared prepare(Study study, const PrepareOptions& options = {});

/// Leaves out the samples with no values, and reports them.
void dropEmptySamples(Study& study, const Survey& seen);

}  // namespace dpca
