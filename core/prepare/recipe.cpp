#include "core/prepare/recipe.hpp"

#include <unordered_map>

#include "core/base/say.hpp"
#include "core/prepare/normalise.hpp"
#include "core/prepare/probes.hpp"

namespace dpca {
namespace {

void alignItems(Study& study, const Names& names) {
  if (names.empty()) return;
  study.values = gatherItems(study.values, matchItems(*study.items, names));
  study.items = std::make_shared<const Items>(Items{.names = names});
  study.probes = nullptr;
}

}  // namespace

Indices matchItems(const Items& items, const Names& names) {
  std::unordered_map<std::string_view, Index> indexOf;
  indexOf.reserve(items.names.size());
  for (Index i = 0; i < std::ssize(items.names); ++i) indexOf.emplace(items.names[i], i);
  Indices found;
  for (const std::string& name : names) {
    auto entry = indexOf.extract(name);
    found.push_back(entry ? entry.mapped() : kNone);
  }
  return found;
}

void transformValues(Study& study, const Recipe& recipe, const Vector& libraries, double meanLibrary) {
  if (recipe.method == Preparation::counts) {
    const Indices empty = where(libraries.size(), [&](Index j) { return !(libraries[j] > 0); });
    if (!empty.empty()) throw InputError(say("noReads", pick(study.samples, empty)));
    study.values = cachedIfSmall(logCpm(study.values, libraries, meanLibrary));
  } else if (recipe.method == Preparation::intensities || recipe.method == Preparation::proteomics) {
    study.values = cachedIfSmall(mapBlocks(study.values, study.values.samples,
                                           [floor = recipe.floor, offset = recipe.offset](Matrix& values, Index) {
                                             for (double& x : values.reshaped()) {
                                               const double raised = std::max(x, floor) + offset;
                                               x = raised > 0 ? std::log2(raised) : kMissing;
                                             }
                                           }));
  } else if (recipe.method == Preparation::logged) {
    study.values = cachedIfSmall(mapBlocks(study.values, study.values.samples, [](Matrix& values, Index) {
      std::ranges::replace(values.reshaped(), 0.0, kMissing);
    }));
  } else if (recipe.method == Preparation::konishi) {
    study.values = cachedIfSmall(lognormalScores(study.values, study.samples));
  }
  study.unitVariance = recipe.method == Preparation::clinical;
}

void normaliseSamples(Study& study, const Recipe& recipe) {
  if (recipe.quantiles.size() > 0) study.values = matchQuantiles(study.values, recipe.quantiles);
  if (recipe.medianCentre) study.values = centreMedians(study.values);
}

Study applyRecipe(Study study, const Recipe& recipe) {
  alignItems(study, recipe.items);
  const Vector libraries = recipe.counts ? effectiveLibraries(study.values, *recipe.counts) : Vector();
  transformValues(study, recipe, libraries, recipe.counts ? recipe.counts->meanLibrary : 1);
  normaliseSamples(study, recipe);
  if (recipe.probes) study = summariseProbes(std::move(study));
  alignItems(study, recipe.kept);
  return study;
}

}  // namespace dpca
