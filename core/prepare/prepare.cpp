#include "core/prepare/prepare.hpp"

#include <array>

#include "core/base/summaries.hpp"
#include "core/base/text.hpp"
#include "core/prepare/normalise.hpp"
#include "core/prepare/probes.hpp"

namespace dpca {
namespace {

void dropEmpty(Study& study, const Survey& seen) {
  dropEmptySamples(study, seen);
  const Index empty = study.values.items() - std::ssize(seen.measuredItems);
  if (empty > 0) study.notes.push_back("Left out " + counted(empty, "item") + " with no values.");
  study = withItems(std::move(study), seen.measuredItems);
}

/// Background subtraction leaves negative values, whose size shows where the noise ends: their
/// geometric mean, to three digits.
double noiseFloor(const Blocks& data) {
  const Matrix sums = sumOverBlocks(data, 2, 1, [](Matrix& values, Index, Matrix& total) {
    for (const double x : values.reshaped()) {
      if (x < 0) total += Eigen::Vector2d(std::log10(-x), 1);
    }
  });
  const double digits = sums(0) / sums(1);
  const double scale = std::pow(10.0, 2 - std::floor(digits));
  return std::round(std::pow(10.0, digits) * scale) / scale;
}

std::string whyLeftAlone(const Survey& seen) {
  if (seen.lowest >= 0 && seen.highest <= 1) return "The values lie between 0 and 1, as proportions do";
  return seen.highest > kLargestLog ? "The values lack the long tail of raw measurements"
                                    : "The values are small enough to be logs already";
}

/// Settles how the values are transformed, and says so.
void planTransform(Prepared& prepared, Recipe& recipe, const Survey& seen, bool automatic) {
  const auto say = [&](const std::string& kind, const std::string& done, const std::string& scale) {
    prepared.steps.push_back((automatic ? "The values look like " : "The values were treated as ") + kind + ": " +
                             done + ".");
    prepared.scale = scale;
  };
  Study& study = prepared.study;
  if (recipe.method == Preparation::counts) {
    if (seen.lowest < 0)
      throw InputError("Counts cannot be negative, but the table holds " + formatNumber(seen.lowest) +
                       ". Choose another preparation.");
    const Index all = study.values.items();
    study = withItems(study, expressedItems(study.values));
    if (study.values.items() == 0)
      throw InputError("No item has enough reads to be analysed as counts. Choose another preparation.");
    say("read counts",
        "kept " + counted(study.values.items(), "expressed item") + " of " + counted(all, "item") +
            " (about 10 reads or more in " + counted(expressingSamples(study.values.samples), "sample") +
            "), normalised by TMM, and took log2 counts per million",
        "log2 CPM");
  } else if (recipe.method == Preparation::proteomics) {
    say("proteomics intensities", "took log2, with zeros as missing", "log2 intensity");
  } else if (recipe.method == Preparation::logged) {
    say("logs of intensities", "took zeros as missing", "the file's scale");
  } else if (recipe.method == Preparation::intensities && seen.lowest < 0) {
    recipe.floor = noiseFloor(study.values);
    say("raw intensities",
        "raised values below " + formatNumber(recipe.floor) +
            ", the typical size of the negative ones, to that floor, and took log2",
        "log2 intensity");
  } else if (recipe.method == Preparation::intensities) {
    recipe.offset = seen.lowest == 0 ? 1 : 0;
    say("raw intensities", seen.lowest == 0 ? "added 1, because some are zero, and took log2" : "took log2",
        "log2 intensity");
  } else if (recipe.method == Preparation::konishi) {
    say("raw intensities", "fitted a three-parameter lognormal to each sample and took z-scores (Konishi 2004)",
        "z-score");
  } else if (recipe.method == Preparation::clinical) {
    say("measurements in mixed units", "each item is scaled to unit variance in the analyses", "the file's units");
  } else {
    prepared.steps.emplace_back(automatic ? whyLeftAlone(seen) + ", and were left as they are."
                                          : "The values were used as they are.");
    prepared.scale = "the file's scale";
  }
}

void filterItems(Prepared& prepared, const PrepareOptions& options) {
  Study& study = prepared.study;
  const Index n = study.values.samples;
  if (options.maxMissing && !(*options.maxMissing >= 0 && *options.maxMissing <= 1))
    throw InputError("The limit on missing values is a share, from 0 to 1.");
  if (options.mostVariable && *options.mostVariable < 1)
    throw InputError("The number of most variable items must be 1 or more.");
  Array counts(study.values.items());
  Array variances(study.values.items());
  forEachBlock(study.values, [&](Matrix& values, Index first) {
    const Moments moments = rowMoments(values, range(n));
    counts.segment(first, values.rows()) = moments.count;
    variances.segment(first, values.rows()) = (moments.count > 1).select(moments.variance(), 0);
  });
  Indices kept = where(counts.size(), [&](Index i) {
    return 1 - counts[i] / static_cast<double>(n) <= options.maxMissing.value_or(1) + 1e-12;
  });
  if (kept.empty()) throw InputError("No item has so few missing values. Raise the limit.");
  if (options.maxMissing) {
    prepared.steps.push_back("Kept " + counted(std::ssize(kept), "item") + " missing in at most " +
                             formatNumber(std::round(*options.maxMissing * 1000) / 10) + "% of the samples.");
  }
  if (options.mostVariable && *options.mostVariable < std::ssize(kept)) {
    const Names& names = study.items->names;
    std::ranges::sort(
        kept, [&](Index a, Index b) { return std::tie(variances[b], names[a]) < std::tie(variances[a], names[b]); });
    kept.resize(*options.mostVariable);
    std::ranges::sort(kept);
    prepared.steps.push_back("Kept the " + counted(std::ssize(kept), "most variable item") + ".");
  }
  study = withItems(std::move(study), kept);
  study.values = cachedIfSmall(study.values);
}

}  // namespace

void dropEmptySamples(Study& study, const Survey& seen) {
  if (seen.measuredSamples.empty()) throw InputError("The table holds no values: every cell is missing.");
  if (std::ssize(seen.measuredSamples) == study.values.samples) return;
  const Indices empty =
      where(study.values.samples, [&](Index j) { return !std::ranges::binary_search(seen.measuredSamples, j); });
  study.notes.push_back("Left out, because they have no values, or only zeros:  " + listed(pick(study.samples, empty)) +
                        ".");
  study.values = selectSamples(study.values, seen.measuredSamples);
  study.samples = pick(study.samples, seen.measuredSamples);
  for (Column& column : study.columns) column = subset(column, seen.measuredSamples);
}

Prepared prepare(Study input, const PrepareOptions& options) {
  const Survey seen = survey(input.values);
  Prepared prepared{.study = std::move(input), .missing = seen.missing};
  Study& study = prepared.study;
  dropEmpty(study, seen);
  const bool automatic = options.method == Preparation::automatic;
  const Preparation recognised = recognise(study, seen);
  if (automatic) requireNoStrays(study, seen, recognised);
  Recipe recipe{.input = scaleOf(recognised, seen),
                .medianCentre = options.medianCentre,
                .probes = options.probes.value_or(study.origin.probeLevel)};
  prepared.method = recipe.method = automatic ? recognised : options.method;
  if (recipe.probes && recipe.method == Preparation::counts) {
    if (!automatic)
      throw InputError("Counts are not probe-level data. Choose another preparation, or no probe summary.");
    prepared.method = recipe.method = Preparation::intensities;
  }
  planTransform(prepared, recipe, seen, automatic);

  const bool counts = recipe.method == Preparation::counts;
  const Blocks raw = study.values;
  const Vector libraries = counts ? effectiveLibraries(raw) : Vector();
  transformValues(study, recipe, libraries, counts ? libraries.mean() : 1);
  if (contains(std::array{Preparation::proteomics, Preparation::logged, Preparation::konishi}, recipe.method)) {
    const Survey after = survey(study.values);
    prepared.missing = after.missing;
    dropEmpty(study, after);
  }
  if (options.quantile) {
    recipe.quantiles = meanQuantiles(study.values);
    prepared.steps.emplace_back("Samples were quantile normalised.");
  }
  if (options.medianCentre) prepared.steps.emplace_back("Each sample's median was subtracted.");
  normaliseSamples(study, recipe);
  const bool acrossItems =
      !recipe.probes && (counts || options.quantile || options.medianCentre || recipe.method == Preparation::konishi);
  const auto normalised = study.items;
  if (recipe.probes) {
    study = summariseProbes(std::move(study));
    prepared.steps.push_back(study.notes.back());
    study.notes.pop_back();
  }
  const auto unfiltered = study.items;
  if (options.maxMissing || options.mostVariable) filterItems(prepared, options);

  prepared.freeze = [=, kept = study.items] {
    Recipe frozen = recipe;
    if (acrossItems) frozen.items = normalised->names;
    if (counts) frozen.counts = freezeCounts(raw, libraries);
    if (kept != unfiltered) frozen.kept = kept->names;
    return frozen;
  };
  return prepared;
}

}  // namespace dpca
