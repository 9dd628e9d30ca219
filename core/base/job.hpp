#pragma once

#include "core/base/parallel.hpp"

namespace dpca {

/// Long work made of independent trials, done a few at a time so that a caller can put it aside.
/// An interruption loses only the trials under way.
template <class Result>
struct Job {
  using Outcomes = std::vector<Matrix>;

  Index count = 0;
  Index wave = 2;  ///< Trials per step.
  std::function<Matrix(Index)> trial;
  std::function<Result(const Outcomes&)> summarise;
  Outcomes outcomes;

  /// Returns the share done, which is exactly 1 at the end.
  double advance() {
    const Index first = std::ssize(outcomes);
    Outcomes next(std::min(wave, count - first));
    parallelFor(std::ssize(next), [&](Index i) { next[i] = trial(first + i); });
    std::ranges::move(next, std::back_inserter(outcomes));
    return std::ssize(outcomes) == count ? 1 : static_cast<double>(outcomes.size()) / static_cast<double>(count);
  }

  Result finish() {
    while (std::ssize(outcomes) < count) advance();
    return summarise(outcomes);
  }
};

}  // namespace dpca
