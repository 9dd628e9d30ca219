#include "core/variance/summary.hpp"

namespace dpca {

ShareSummary summariseShares(const Vector& shares, const std::vector<Nature>& natures,
                             const std::vector<TermTest>& tests) {
  ShareSummary summary;
  Array parts = Array::Zero(4);
  for (const Index k : orderBy(std::ssize(tests), [&](Index term) { return -shares[term]; })) {
    if (tests[k].verdict != Verdict::separate) continue;
    parts[static_cast<Index>(natures[k])] += 100 * shares[k];
    if (shares[k] >= 0.005) summary.credited.push_back(k);
  }
  parts[3] = std::max(0.0, 100 - parts.sum());
  // The largest remainders are rounded up.
  Array whole = parts.floor();
  for (const Index k : orderBy(4, [&](Index part) { return whole[part] - parts[part]; }))
    whole[k] += whole.sum() < 100 ? 1 : 0;
  const auto at = [&](Index k) { return static_cast<Index>(whole[k]); };
  return {at(0), at(1), at(2), at(3), summary.credited};
}

}  // namespace dpca
