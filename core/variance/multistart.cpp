#include "core/variance/multistart.hpp"

namespace dpca {
namespace {

/// Few samples make for many optima and cheap searches, so then every start is tried.
bool isSmall(const RemlDesign& design) { return design.df <= 40; }

/// Each term with a share that matters gives it to each term like it, or to the residual. Unless
/// there are many samples, a term can also have a far optimum of its own, where a few lone samples carry it.
std::vector<Vector> moves(const RemlDesign& design, const Vector& theta) {
  const bool all = isSmall(design);
  std::vector<Vector> starts;
  for (Index from = 0; from < theta.size(); ++from) {
    if (theta[from] == 0 && !all && design.df <= 150) {
      starts.emplace_back(theta + Vector::Unit(theta.size(), from));
    }
    if (theta[from] <= (all ? 0 : std::min(0.04 * (1 + theta.sum()), 1.0))) continue;
    for (Index to = 0; to < theta.size(); ++to) {
      if (!all && design.likeness(from, to) < 0.5) continue;
      Vector& start = starts.emplace_back(theta);
      start[to] += theta[from];
      start[from] = 0;
    }
  }
  return starts;
}

std::vector<Vector> freshStarts(const Vector& theta) {
  const Index terms = theta.size();
  const double large = std::max(3.0, theta.sum());
  std::vector<Vector> starts{Vector::Constant(terms, 1), Vector::Constant(terms, 30 * large)};
  for (Index k = 0; k < terms; ++k) {
    starts.emplace_back(large * Vector::Unit(terms, k));
    if (theta[k] == 0) starts.emplace_back(theta + large * Vector::Unit(terms, k));
  }
  return starts;
}

}  // namespace

LocalOptimum bestOptimum(const RemlDesign& design, RemlOptimiser& optimiser, LocalOptimum best) {
  const auto restartAt = [&](const Vector& start) {
    LocalOptimum other = optimiser.minimise(optimiser.at(start), &best);
    const double gain = best.point.value - other.point.value;
    if (gain > tolerance::kBetterOptimum) best = std::move(other);
    return gain > tolerance::kNewBasin;
  };
  if (isSmall(design)) {
    for (const Vector& start : freshStarts(best.point.theta)) restartAt(start);
  }
  for (bool improved = true; improved;) {
    std::vector<Vector> starts = moves(design, best.point.theta);
    if (!isSmall(design)) {
      // A value costs far less than a search, and a rival optimum shows as a move that loses little.
      std::vector<double> losses;
      losses.reserve(starts.size());
      for (const Vector& start : starts) losses.push_back(optimiser.at(start).value - best.point.value);
      Indices promising = orderBy(std::ssize(starts), [&](Index i) { return losses[i]; });
      promising.resize(std::min<size_t>(promising.size(), 4));
      std::erase_if(promising, [&](Index i) { return losses[i] > 8; });
      starts = pick(starts, promising);
    }
    improved = std::ranges::any_of(starts, restartAt);
  }
  return best;
}

}  // namespace dpca
