#pragma once

// Folds and shuffles that respect subjects and batches.
#include "core/base/random.hpp"

namespace dpca {

/// The units that are held out whole: a subject's samples, or a single sample. `order`
/// must not depend on the labels; if it follows the data, nothing depends on the files' order.
std::vector<Indices> unitsOf(const Indices& order, const Codes& groups, const Codes& subjects);

/// The samples of the chosen units.
Indices samplesOf(const std::vector<Indices>& units, const Indices& chosen);

/// Per group: how many units have a sample of it.
Indices unitsPerGroup(const std::vector<Indices>& units, const Codes& groups, Index groupCount);

/// Up to ten folds, each a list of units to hold out. Every fold takes the same number from each
/// group, so what is left to train on says nothing about a held-out sample's group.
std::vector<Indices> balancedFolds(const std::vector<Indices>& units, const Codes& groups, Index groupCount);

/// Per sample, another of its batch, each once. `order` is as for unitsOf, and `batches` may be empty.
Indices shuffleWithin(const Indices& order, const Codes& batches, Random& random);

}  // namespace dpca
