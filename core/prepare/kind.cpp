#include "core/prepare/kind.hpp"

#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"

namespace dpca {
namespace {

constexpr Index kMostClinical = 1000;

/// Few variables whose sizes and spreads differ tenfold, or many that are named as clinical ones are.
bool hasMixedUnits(const Study& study, const Survey& seen, bool integers) {
  const Names& names = study.items->names;
  if (names.size() < 2 || std::ssize(names) > kMostClinical) return false;
  const auto named = std::ranges::count_if(names, namesAClinicalVariable);
  const bool large = seen.highest > kLargestLog;
  // A log would need a floor, which would flatten the small variables.
  if (study.origin.samplesInRows && large && names.size() <= (seen.lowest < 0 ? 100 : 12)) return true;
  if (named > 1 && 3 * named >= std::ssize(names)) return true;
  const bool likely =
      study.origin.samplesInRows || named > 0 || (large && !integers && seen.lowest >= 0 && names.size() <= 20);
  if (!likely || names.size() > kFewItems) return false;
  if (study.values.samples < 2) return named > 0;
  const Moments moments = rowMoments(toMatrix(study.values), range(study.values.samples));
  const auto ratio = [](const Array& values) {
    return values.maxCoeff<Eigen::PropagateNumbers>() / (values > 0).select(values, kInfinity).minCoeff();
  };
  const Array variance = moments.variance();
  const double sizes = ratio((moments.mean.square() + variance).sqrt());
  return ratio(variance.sqrt()) > (named > 1 ? 2 : 10) && (sizes > 10 || named > 1);
}

/// Whether values that are too large to be logs are part of the data, and not a slip or a stray row.
bool isLarge(const Study& study, const Survey& seen) {
  return seen.largeItems >= std::min<Index>(2, study.values.items()) || sortedQuantile(seen.sample, 0.9) > kLargestLog;
}

}  // namespace

void requireNoStrays(const Study& study, const Survey& seen, Preparation recognised) {
  const double bulk = std::max(std::abs(sortedQuantile(seen.sample, 0.1)), std::abs(sortedQuantile(seen.sample, 0.9)));
  const auto above = std::ranges::upper_bound(seen.sample, seen.lowest);
  const bool code = isOneOf(formatNumber(seen.lowest), "-99 -999 -9999 -99999") && above != seen.sample.end() &&
                    *above > seen.lowest / 3;
  const bool wild = recognised == Preparation::none && bulk <= kLargestLog &&
                    seen.highest > std::max(kLargestLog, 4 * bulk) && !isLarge(study, seen) &&
                    (seen.largeItems == 0 || seen.highest > 100);
  if (!code && !wild) return;
  const double stray = code ? seen.lowest : seen.highest;
  for (Index k = 0; k < study.values.count(); ++k) {
    const Matrix block = study.values.read(k);
    const Index at = std::find(block.data(), block.data() + block.size(), stray) - block.data();
    if (at == block.size()) continue;
    const std::string& item = study.items->names[study.values.starts[k] + at % block.rows()];
    const std::string& sample = study.samples[at / block.rows()];
    if (code) throw InputError(say("missingCode", item, stray, sample));
    throw InputError(say("strayValue", item, stray, sample));
  }
}

ValueScale scaleOf(Preparation recognised, const Survey& seen) {
  if (recognised == Preparation::logged) return ValueScale::logarithmic;
  if (recognised == Preparation::clinical) return ValueScale::other;
  if (recognised != Preparation::none) return ValueScale::raw;
  return seen.highest > kLargestLog ? ValueScale::other : ValueScale::logarithmic;
}

Preparation recognise(const Study& study, const Survey& seen) {
  const std::span positive(std::ranges::upper_bound(seen.sample, 0.0), seen.sample.end());
  // Logs of intensities lie far above zero, so a zero among them was never a measurement.
  const Preparation asLogs = seen.lowest == 0 && !positive.empty() && positive[0] > 8 && seen.highest <= kLargestLog
                                 ? Preparation::logged
                                 : Preparation::none;
  if (study.origin.proteomics) return seen.highest > kLargestLog ? Preparation::proteomics : asLogs;
  const double typical = sortedQuantile(positive, 0.5);
  const auto wholes = std::ranges::count_if(positive, [](double x) { return x == std::round(x); });
  const bool integers = wholes == std::ssize(positive) && seen.lowest >= 0;
  const bool large = integers ? seen.highest > kLargestLog : isLarge(study, seen);
  if (hasMixedUnits(study, seen, integers)) return Preparation::clinical;
  if (!large || positive.empty()) return asLogs;

  // Raw measurements have a long right tail, whatever their unit.
  const double middle = sortedQuantile(seen.sample, 0.5);
  const double high = sortedQuantile(seen.sample, 0.99);
  const bool skewed = high - middle > 4 * (middle - sortedQuantile(seen.sample, 0.02)) && high > 3 * middle;
  // Estimated counts, from salmon or RSEM, are still whole numbers in good part.
  const bool estimated = seen.lowest == 0 && 10 * wholes > 3 * std::ssize(positive) && skewed && positive[0] < 5;
  const bool percentages = seen.highest <= 100 && !skewed;
  if ((integers || estimated) && typical < 5e4 && !percentages) return Preparation::counts;
  if (!skewed) return Preparation::none;
  return seen.lowest == 0 && typical > 1e3 && positive[0] > 10 ? Preparation::proteomics : Preparation::intensities;
}

}  // namespace dpca
