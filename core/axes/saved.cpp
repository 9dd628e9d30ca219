#include "core/axes/saved.hpp"

#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/base/text.hpp"
#include "core/table/items.hpp"

namespace dpca {
namespace {

void requireOverlap(Index found, const SavedAxes& saved, const Names& offered) {
  const Index wanted = std::ssize(saved.items);
  if (static_cast<double>(found) >= kLeastOverlap * static_cast<double>(wanted)) return;
  throw InputError(say("tooLittleOverlap", found, wanted, saved.items, offered));
}

void requireSameScale(const Study& study, const Survey& seen, const Recipe& recipe) {
  const ValueScale scale = scaleOf(recognise(study, seen), seen);
  if (scale == recipe.input || scale == ValueScale::other || recipe.input == ValueScale::other) return;
  throw InputError(scale == ValueScale::raw ? say("rawOnLogs") : say("logsOnRaw"));
}

/// Moves the centre to the study's controls, and the landmarks to where they lie from there.
void centreOnControls(const Study& study, const Blocks& values, const SavedAxes& saved, const PlaceOptions& options,
                      Frame& frame, Landmarks& marks) {
  if (!options.group) throw InputError(say("controlsNeedColumn"));
  const Column& column = columnNamed(study.columns, *options.group);
  const Index level = levelIndex(column, options.reference.value_or(""));
  const Indices controls = where(values.samples, [&](Index i) { return column.codes[i] == level; });
  forEachBlock(values, [&](Matrix& block, Index first) {
    frame.centre.segment(first, block.rows()) = rowMeans(block, controls);
  });
  if (marks.groups.empty()) return;

  const auto named = [&](const std::string& name) {
    return std::ranges::find(marks.groups, fold(name), fold) - marks.groups.begin();
  };
  Index origin = named(column.levels[level]);
  if (origin == std::ssize(marks.groups) && saved.reference) origin = named(*saved.reference);
  if (origin == std::ssize(marks.groups)) {
    throw InputError(say("noSuchLandmark", column.levels[level], marks.groups));
  }
  marks.heldOut.rowwise() -= marks.heldOut.row(origin).eval();
  marks.fitted.rowwise() -= marks.fitted.row(origin).eval();
  // The new centre has noise of its own.
  const double wider = std::sqrt(1 + 1 / static_cast<double>(controls.size()));
  marks.radius *= wider;
  marks.offAxisLimit *= wider;
}

}  // namespace

SavedAxes saveAxes(const Prepared& prepared, const Axes& axes, const Landmarks& landmarks) {
  const Plan& plan = axes.plan;
  SavedAxes saved{pick(prepared.study.items->names, axes.items),
                  prepared.freeze(),
                  axes.frame,
                  axes.singularValues,
                  axes.share,
                  landmarks};
  if (plan.reference != kNone) saved.reference = plan.levels[plan.reference];
  saved.holdsSingleSamples =
      std::ranges::any_of(plan.trainingRows(), [](const Indices& row) { return row.size() == 1; });
  return saved;
}

void checkAxes(const SavedAxes& saved) {
  const Index items = std::ssize(saved.items);
  const Index axes = saved.singularValues.size();
  const Index groups = std::ssize(saved.landmarks.groups);
  const auto require = [](bool holds, const std::string& part) {
    if (!holds) throw InputError(say("partsDisagree", part));
  };
  const auto fits = [](const auto& values, Index rows, Index columns) {
    return values.rows() == rows && values.cols() == columns && values.allFinite();
  };
  const auto& [centre, scale, loadings] = saved.frame;
  require(items > 0 && axes > 0 && saved.singularValues.allFinite() && fits(saved.share, axes, 1), "singular values");
  require(fits(centre, items, 1) && fits(scale, items, 1) && scale.minCoeff() > 0, "centre and scale");
  require(fits(loadings, items, axes) && (loadings.colwise().norm().array() - 1).abs().maxCoeff() < 1e-2, "axes");
  const Landmarks& marks = saved.landmarks;
  require(fits(marks.fitted, groups, axes) && fits(marks.heldOut, groups, axes) && fits(marks.spread, groups, axes) &&
              (marks.radius.size() == 0 || fits(marks.radius, groups, 1)),
          "group positions");
  const Recipe& recipe = saved.preparation;
  const Index prepared = std::ssize(recipe.items);
  const auto& counts = recipe.counts;
  require(recipe.method != Preparation::automatic && (recipe.method == Preparation::counts) == counts.has_value() &&
              recipe.quantiles.allFinite() &&
              (!counts || (prepared > 0 && counts->meanLibrary > 0 && fits(counts->pooled, prepared, 1) &&
                           fits(counts->centre, prepared, 1) && fits(counts->slopes, prepared, 1))),
          "preparation's parts");
}

Study prepareForAxes(Study study, const SavedAxes& saved, bool checkScale) {
  const Indices found = matchItems(*study.items, saved.items);
  requireOverlap(std::ssize(found) - std::ranges::count(found, kNone), saved, study.items->names);
  const Survey seen = survey(study.values);
  dropEmptySamples(study, seen);
  if (checkScale) requireSameScale(study, seen, saved.preparation);
  if (saved.preparation.counts && seen.lowest < 0) throw InputError(say("negativeForAxes"));
  return applyRecipe(std::move(study), saved.preparation);
}

Placement placeSamples(const Study& study, const SavedAxes& saved, const PlaceOptions& options) {
  const Blocks values = gatherItems(study.values, matchItems(*study.items, saved.items));
  Placement placed{.landmarks = saved.landmarks, .itemsFound = std::ssize(survey(values).measuredItems)};
  Frame frame = saved.frame;
  if (options.reference) centreOnControls(study, values, saved, options, frame, placed.landmarks);
  placed.projection = project(frame, values);
  if (placed.projection.coverage.maxCoeff() < kLeastOverlap / 2) requireOverlap(0, saved, study.items->names);
  placed.classification = classify(placed.landmarks, placed.projection);
  if (const auto numbered = std::ranges::count_if(saved.items, isNumberedName); numbered > 0)
    placed.notes.push_back(say("matchedByOrder", numbered));
  return placed;
}

}  // namespace dpca
