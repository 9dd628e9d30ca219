#include "core/design/resample.hpp"

namespace dpca {
namespace {

constexpr Index kMostFolds = 10;

/// The different codes that a unit's samples have.
Indices codesIn(const Indices& unit, const Codes& codes) {
  Indices found = pick(codes, unit);
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

/// The indices that share each key, in order of first appearance, so that codes' values play no part.
template <class Key>
std::vector<Indices> strata(const Indices& indices, Key key) {
  std::map<decltype(key(0)), size_t> seen;
  std::vector<Indices> found;
  for (const Index i : indices) {
    const size_t stratum = seen.try_emplace(key(i), found.size()).first->second;
    found.resize(seen.size());
    found[stratum].push_back(i);
  }
  return found;
}

}  // namespace

std::vector<Indices> unitsOf(const Indices& order, const Codes& groups, const Codes& subjects) {
  Indices labelled;
  std::ranges::copy_if(order, std::back_inserter(labelled), [&](Index i) { return groups[i] != kNone; });
  return strata(labelled, [&](Index i) { return subjects.empty() || subjects[i] == kNone ? -1 - i : subjects[i]; });
}

Indices samplesOf(const std::vector<Indices>& units, const Indices& chosen) {
  Indices samples;
  for (const Index u : chosen) samples.insert(samples.end(), units[u].begin(), units[u].end());
  return samples;
}

Indices unitsPerGroup(const std::vector<Indices>& units, const Codes& groups, Index groupCount) {
  Indices counts(groupCount);
  for (const Indices& unit : units) {
    for (const Index group : codesIn(unit, groups)) ++counts[group];
  }
  return counts;
}

std::vector<Indices> balancedFolds(const std::vector<Indices>& units, const Codes& groups, Index groupCount) {
  const Indices replicates = unitsPerGroup(units, groups, groupCount);
  const auto kinds = strata(range(std::ssize(units)), [&](Index u) { return codesIn(units[u], groups); });
  const auto loners = std::ranges::count_if(kinds, [](const Indices& kind) { return kind.size() == 1; });
  Index count = loners;
  for (const Indices& kind : kinds) count = std::max(count, std::ssize(kind));
  count = std::min(count, kMostFolds);

  std::vector<Indices> folds(count);
  Index turn = 0;
  for (const Indices& kind : kinds) {
    const Index size = std::ssize(kind);
    if (size == 1) {
      const auto replicated = [&](Index i) { return replicates[groups[i]] > 1; };
      if (std::ranges::any_of(units[kind[0]], replicated)) folds[turn++ % count].push_back(kind[0]);
      continue;
    }
    const Index each = (size + count - 1) / count;
    for (Index slot = 0; slot < count * each; ++slot) folds[slot / each].push_back(kind[slot % size]);
  }
  std::erase_if(folds, [](const Indices& fold) { return fold.empty(); });
  return folds;
}

Indices shuffleWithin(const Indices& order, const Codes& batches, Random& random) {
  Indices source(order.size());
  for (const Indices& stratum : strata(order, [&](Index i) { return batches.empty() ? 0 : batches[i]; })) {
    const Indices donors = random.shuffled(stratum);
    for (size_t k = 0; k < stratum.size(); ++k) source[stratum[k]] = donors[k];
  }
  return source;
}

}  // namespace dpca
