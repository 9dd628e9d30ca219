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
  /// Optional: whether these outcomes settle the result.
  std::function<bool(const Outcomes&)> settled;
  Outcomes outcomes;

  /// Returns the share done, which is exactly 1 at the end.
  double advance() {
    const Index first = std::ssize(outcomes);
    Outcomes next(std::min(wave, count - first));
    parallelFor(std::ssize(next), [&](Index i) { next[i] = trial(first + i); });
    for (Matrix& outcome : next) {
      if (std::ssize(outcomes) == count) break;
      outcomes.push_back(std::move(outcome));
      if (settled && settled(outcomes)) count = std::ssize(outcomes);
    }
    return std::ssize(outcomes) == count ? 1 : static_cast<double>(outcomes.size()) / static_cast<double>(count);
  }

  Result finish() {
    while (std::ssize(outcomes) < count) advance();
    return summarise(outcomes);
  }
};

/// How many trials of about `work` operations each make a step of some tens of milliseconds.
inline Index waveFor(double work) {
  return threadCount() * static_cast<Index>(std::clamp(2e7 / std::max(work, 1.0), 1.0, 32.0));
}

}  // namespace dpca
