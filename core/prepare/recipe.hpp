#pragma once

#include "core/prepare/counts.hpp"
#include "core/prepare/kind.hpp"

namespace dpca {

/// A preparation with everything that it learnt from a study fixed, so that it treats a later
/// sample the same alone as in company.
struct Recipe {
  Preparation method = Preparation::none;
  /// What the study's values looked like, to catch later ones on another scale.
  ValueScale input = ValueScale::other;
  Names items;  ///< Those that a sample is normalised over. Empty if that does not matter.
  /// Intensities are log2(max(x, floor) + offset); what is then not positive is missing.
  double floor = 0, offset = 0;
  std::optional<FrozenCounts> counts;
  Vector quantiles;  ///< The target of quantile normalisation, or empty.
  bool medianCentre = false, probes = false;
  Names kept;  ///< The items that passed the last filters. Empty if all did.
};

/// The steps that preparing and replaying share, in order: these two, then summariseProbes.
/// `libraries` and `meanLibrary` are for counts.
void transformValues(Study& study, const Recipe& recipe, const Vector& libraries, double meanLibrary);
void normaliseSamples(Study& study, const Recipe& recipe);

/// Prepares a later study as the recipe's was.
Study applyRecipe(Study study, const Recipe& recipe);

/// Per name: the item of that name, or kNone.
Indices matchItems(const Items& items, const Names& names);

}  // namespace dpca
