#pragma once

// Normalisations that treat each sample on its own, given at most a shared target.
#include "core/base/blocks.hpp"

namespace dpca {

/// The mean of the samples' sorted values, a sample with gaps being stretched to full length.
Vector meanQuantiles(const Blocks& data);
/// Gives each value the target's quantile at its rank. Ties share their mean rank.
Blocks matchQuantiles(const Blocks& data, const Vector& target);

Blocks centreMedians(const Blocks& data);

/// The three-parameter lognormal of Konishi (2004): z = (log(r - gamma) - mu) / sigma.
struct Lognormal {
  double gamma = 0, mu = 0, sigma = 1;
};

/// gamma gives the best normal fit between the quartiles. Nothing if the quartiles are equal.
std::optional<Lognormal> fitLognormal(const Vector& intensities);
/// Values at or below gamma become missing.
Blocks lognormalScores(const Blocks& data, const Names& samples);

}  // namespace dpca
