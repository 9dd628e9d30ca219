#pragma once

// A first look, before any column is singled out.
#include "core/design/column.hpp"
#include "core/prepare/sample_space.hpp"

namespace dpca {

struct Explained {
  std::string column;
  double share = 0;  ///< Of the variance among the samples that have the column, less what chance would explain.
  Index samples = 0;
};

/// Largest share first, without the columns that cannot explain anything. A column's share is what it
/// explains alone or, if that is more, what it adds to the `modelled` ones: beside a far larger effect,
/// its own would otherwise be taken for chance.
std::vector<Explained> rankColumns(const SampleSpace& space, const std::vector<Column>& columns, const Names& modelled);

struct Ordination {
  Matrix scores;  ///< samples x components, on the scale of designed PCA's.
  Vector share;   ///< Of all variance.
};

/// The leading principal components, of what is left when the samples' `known` scores on one axis are taken out.
Ordination leadingComponents(const SampleSpace& space, Index count, const Vector& known = {});

}  // namespace dpca
