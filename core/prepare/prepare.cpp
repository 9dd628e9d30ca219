#include "core/prepare/prepare.hpp"

#include <array>

#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/prepare/normalise.hpp"
#include "core/prepare/probes.hpp"

namespace dpca {
namespace {

void dropEmpty(Study& study, const Survey& seen) {
  dropEmptySamples(study, seen);
  const Index empty = study.values.items() - std::ssize(seen.measuredItems);
  if (empty > 0) study.notes.push_back(say("emptyItems", empty));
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

Message howItLooks(Preparation method, const Survey& seen) {
  if (method == Preparation::counts) return say("looksCounts");
  if (method == Preparation::proteomics) return say("looksProteomics");
  if (method == Preparation::logged) return say("looksLogged");
  if (method == Preparation::intensities) return say("looksRaw");
  if (method == Preparation::clinical) return say("looksMixed");
  if (seen.lowest >= 0 && seen.highest <= 1) return say("looksProportions");
  return seen.highest > kLargestLog ? say("looksReady") : say("looksLogs");
}

/// Settles how the values are transformed, and says so.
void planTransform(Prepared& prepared, Recipe& recipe, const Survey& seen) {
  const auto settle = [&](const std::string& scale, Message step) {
    prepared.steps.push_back(std::move(step));
    prepared.scale = scale;
  };
  Study& study = prepared.study;
  if (recipe.method == Preparation::counts) {
    if (seen.lowest < 0) throw InputError(say("negativeCounts", seen.lowest));
    const Index all = study.values.items();
    study = withItems(study, expressedItems(study.values));
    if (study.values.items() == 0) throw InputError(say("tooFewReads"));
    settle("log2 CPM", say("tookCounts", study.values.items(), all, expressingSamples(study.values.samples)));
  } else if (recipe.method == Preparation::proteomics) {
    settle("log2 intensity", say("tookProteomics"));
  } else if (recipe.method == Preparation::logged) {
    settle("the file's scale", say("tookLogged"));
  } else if (recipe.method == Preparation::intensities && seen.lowest < 0) {
    recipe.floor = noiseFloor(study.values);
    settle("log2 intensity", say("tookFloor", recipe.floor));
  } else if (recipe.method == Preparation::intensities) {
    recipe.offset = seen.lowest == 0 ? 1 : 0;
    settle("log2 intensity", seen.lowest == 0 ? say("tookOffset") : say("tookLogs"));
  } else if (recipe.method == Preparation::konishi) {
    settle("z-score", say("tookKonishi"));
  } else if (recipe.method == Preparation::clinical) {
    settle("the file's units", say("tookMixed"));
  } else {
    settle("the file's scale", say("untransformed"));
  }
}

void filterItems(Prepared& prepared, const PrepareOptions& options) {
  Study& study = prepared.study;
  const Index n = study.values.samples;
  if (options.maxMissing && !(*options.maxMissing >= 0 && *options.maxMissing <= 1))
    throw InputError(say("badMissingLimit"));
  if (options.mostVariable && *options.mostVariable < 1) throw InputError(say("badMostVariable"));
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
  if (kept.empty()) throw InputError(say("allTooGappy"));
  if (options.maxMissing) {
    prepared.steps.push_back(say("keptComplete", kept.size(), std::round(*options.maxMissing * 1000) / 10));
  }
  if (options.mostVariable && *options.mostVariable < std::ssize(kept)) {
    const Names& names = study.items->names;
    std::ranges::sort(
        kept, [&](Index a, Index b) { return std::tie(variances[b], names[a]) < std::tie(variances[a], names[b]); });
    kept.resize(*options.mostVariable);
    std::ranges::sort(kept);
    prepared.steps.push_back(say("keptVariable", kept.size()));
  }
  study = withItems(std::move(study), kept);
  study.values = cachedIfSmall(study.values);
}

}  // namespace

void dropEmptySamples(Study& study, const Survey& seen) {
  if (seen.measuredSamples.empty()) throw InputError(say("noValues"));
  if (std::ssize(seen.measuredSamples) == study.values.samples) return;
  const Indices empty =
      where(study.values.samples, [&](Index j) { return !std::ranges::binary_search(seen.measuredSamples, j); });
  study.notes.push_back(say("emptySamples", pick(study.samples, empty)));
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
    if (!automatic) throw InputError(say("countsAsProbes"));
    prepared.method = recipe.method = Preparation::intensities;
  }
  if (automatic) prepared.steps.push_back(howItLooks(recipe.method, seen));
  planTransform(prepared, recipe, seen);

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
    prepared.steps.push_back(say("tookQuantiles"));
  }
  if (options.medianCentre) prepared.steps.push_back(say("tookMedians"));
  normaliseSamples(study, recipe);
  const bool acrossItems =
      !recipe.probes && (counts || options.quantile || options.medianCentre || recipe.method == Preparation::konishi);
  const auto normalised = study.items;
  if (recipe.probes) {
    const Index probes = study.values.items();
    study = summariseProbes(std::move(study));
    prepared.steps.push_back(say("tookProbes", probes, study.values.items()));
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
