#include "core/variance/chance.hpp"
#include "core/variance/per_item.hpp"
#include "core/variance/quality.hpp"
#include "wasm/bindings/study.hpp"

namespace dpca::bindings {

struct ModelSummary {
  Names terms;                 ///< The order of every vector of shares.
  std::vector<Names> columns;  ///< Per term, without the residual.
  std::vector<Dropped> dropped;
  Indices samples;
  Names switches;
  Names merged;  ///< The main effects that stand for several columns.
  Names slopes;
  Names tested;  ///< Per term, without the residual: the term to test for it, "A:C" for "(A = B):C".
};

EMSCRIPTEN_BINDINGS(variance) {
  exposeHandle<SampleSpace>();
  exposeHandle<Components>();
  exposeHandle<Model>();
  expose("sampleSpace",
         [](const Handle<Study>& study) { return hold(sampleSpace(study->values, study->unitVariance)); });
  expose("principalComponents", [](const Handle<SampleSpace>& space, Form form) {
    return Handle<Components>{std::make_shared<Components>(space.object, form)};
  });
  expose("buildModel", [](const Handle<Study>& study, const ModelOptions& options) {
    return hold(buildModel(study->columns, study->values.samples, options));
  });
  expose("describeModel", [](const Handle<Model>& model) {
    ModelSummary summary{model->shareNames(), {}, model->dropped, model->samples, model->switches};
    for (const Term& term : model->terms) {
      summary.columns.push_back(term.columns);
      summary.tested.push_back(term.plain);
    }
    for (const Term& term : model->terms) {
      if (!term.interaction && term.columns.size() > 1) summary.merged.push_back(term.name);
    }
    summary.slopes = model->covariateNames;
    summary.tested.insert(summary.tested.end(), summary.slopes.begin(), summary.slopes.end());
    for (const std::string& name : model->covariateNames) summary.columns.push_back({name});
    return summary;
  });
  expose("classicPvca", [](const Handle<Components>& components, const Handle<Model>& model, double threshold) {
    return classicPvca(*components, *model, threshold);
  });
  expose("pvcaByThreshold", [](const Handle<Components>& components, const Handle<Model>& model, double threshold) {
    return pvcaByThreshold(*components, *model, threshold);
  });
  expose("wholeAlongside", [](const Handle<Study>& study, const Handle<SampleSpace>& space, const Handle<Model>& model,
                              const Handle<Components>& components) {
    return wholeAlongside(responsesOf(study->values, *space), *model, *components);
  });

  exposeJob<ChanceShares>("advanceChance", "finishChance");
  expose("startChance", [](const Handle<Study>& study, const Handle<SampleSpace>& space, const Handle<Model>& whole,
                           const std::optional<Handle<Model>>& classic, const std::optional<CorrectOptions>& correction,
                           const ChanceOptions& options) {
    return hold(chanceShares(*study, space.object, *whole, classic ? std::optional(**classic) : std::nullopt,
                             correction, options));
  });
  exposeJob<ItemComponents>("advanceItems", "finishItems");
  expose("startItems", [](const Handle<Study>& study, const Handle<Model>& model) {
    return hold(itemComponents(study->values, *model));
  });
}

EMSCRIPTEN_BINDINGS(quality) {
  expose("findOutliers",
         [](const Handle<Study>& study, const Handle<SampleSpace>& space, const std::optional<std::string>& group) {
           return findOutliers(*space, pointerTo(termIfNamed(*study, group)));
         });
  expose("sampleQuality",
         [](const Handle<Study>& study, const Handle<SampleSpace>& space, const Handle<Components>& components,
            const std::optional<std::string>& group, const std::optional<std::string>& batch) {
           return sampleQuality(*study, *space, *components, pointerTo(termIfNamed(*study, group)),
                                pointerTo(termIfNamed(*study, batch)));
         });
}

}  // namespace dpca::bindings
