#include "core/axes/accuracy.hpp"
#include "core/axes/saved.hpp"
#include "wasm/bindings/study.hpp"

namespace dpca::bindings {

struct AxesSummary {
  Indices items;  ///< Among the study's.
  Vector singularValues, share;
  Matrix itemScores;
  Indices training;
  Index trainingRows = 0;
  bool unitVariance = false, trend = false;
};

EMSCRIPTEN_BINDINGS(axes) {
  exposeHandle<Axes>();
  expose("fitAxes", [](const Handle<Study>& study, const AxesOptions& options) {
    return hold(fitAxes(*study, planAxes(*study, options)));
  });
  expose("cleaned", [](const Handle<Study>& study, const AxesOptions& options, const Cleaning& cleaning) {
    return hold(cleaned(*study, planAxes(*study, options), cleaning));
  });
  expose("allowedFor", [](const Handle<Study>& study, const AxesOptions& options, const Cleaning& cleaning) {
    return allowedFor(*study, planAxes(*study, options), cleaning);
  });
  expose("remainingComponent",
         [](const Handle<Study>& study, const Handle<Axes>& axes) { return remainingComponent(*study, *axes); });
  expose("describeAxes", [](const Handle<Axes>& axes) {
    return AxesSummary{axes->items,
                       axes->singularValues,
                       axes->share,
                       itemScores(*axes),
                       axes->plan.training,
                       axes->trainingRows,
                       axes->plan.unitVariance,
                       axes->plan.trend.size() > 0};
  });
  expose("project", [](const Handle<Study>& study, const Handle<Axes>& axes) {
    return project(axes->frame, selectItems(study->values, axes->items));
  });

  exposeJob<Projection>("advanceHeldOut", "finishHeldOut");
  expose("startHeldOut",
         [](const Handle<Study>& study, const Handle<Axes>& axes, const Cleaning& cleaning,
            const HeldOutOptions& options) { return hold(heldOutScores(*study, axes.object, cleaning, options)); });
  exposeJob<Accuracy>("advanceAccuracy", "finishAccuracy");
  expose("startAccuracy", [](const Handle<Study>& study, const Handle<SampleSpace>& space, const AxesOptions& axes,
                             const Cleaning& cleaning, Index seed) {
    return hold(heldOutAccuracy(*study, *space, planAxes(*study, axes), cleaning, seed));
  });
}

EMSCRIPTEN_BINDINGS(sharing) {
  expose("findLandmarks", [](const Handle<Axes>& axes, const Projection& fitted, const Projection& heldOut) {
    return findLandmarks(axes->plan, fitted, heldOut);
  });
  expose("classify",
         [](const Landmarks& landmarks, const Projection& samples) { return classify(landmarks, samples); });
  expose("saveAxes", [](const Handle<Prepared>& prepared, const Handle<Axes>& axes, const Landmarks& landmarks) {
    return saveAxes(*prepared, *axes, landmarks);
  });
  exposeHandle<SavedAxes>();
  expose("loadAxes", [](SavedAxes saved) {
    checkAxes(saved);
    return hold(std::move(saved));
  });
  expose("prepareForAxes", [](const Handle<Study>& study, const Handle<SavedAxes>& saved, bool checkScale) {
    return hold(prepareForAxes(*study, *saved, checkScale));
  });
  expose("placeSamples", [](const Handle<Study>& study, const Handle<SavedAxes>& saved, const PlaceOptions& options) {
    return placeSamples(*study, *saved, options);
  });
}

}  // namespace dpca::bindings
