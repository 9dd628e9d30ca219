#include "core/prepare/correct.hpp"

#include "core/base/summaries.hpp"
#include "core/base/text.hpp"
#include "core/prepare/combat.hpp"

namespace dpca {
namespace {

const Column& completeColumn(const Study& study, const std::string& name) {
  const Column& column = columnNamed(study.columns, name);
  const Indices gaps = where(std::ssize(column.codes), [&](Index i) { return column.codes[i] == kNone; });
  if (gaps.empty()) return column;
  throw InputError("Correction needs every sample's " + quote(column.name) +
                   ". Fill it in for these, or exclude them: " + listed(pick(study.samples, gaps)) + ".");
}

/// How many items have no value among the samples of some set.
Index itemsAbsentFrom(const Blocks& data, const std::vector<Indices>& sets) {
  return static_cast<Index>(sumOverBlocks(data, 1, 1, [&](Matrix& values, Index, Matrix& total) {
    if (!std::isnan(values.sum())) return;
    Array sum = Array::Zero(values.rows());
    for (const Indices& set : sets) sum += rowMeans(values, set);
    total(0) += static_cast<double>(sum.isNaN().count());
  })(0));
}

Blocks removeLinear(const Blocks& data, std::shared_ptr<const BatchModel> model, Names& notes) {
  if (const Index absent = itemsAbsentFrom(data, model->batches()); absent > 0) {
    notes.push_back(counted(absent, "item") + " with no values in some batch: corrected among the other batches.");
  }
  return mapBlocks(data, data.samples, [model = std::move(model)](Matrix& values, Index) {
    Matrix effects = model->fit(values).effects;
    zeroMissing(effects);
    if (model->reference() != kNone) effects.colwise() -= effects.col(model->reference()).eval();
    for (Index b = 0; b < effects.cols(); ++b) {
      for (const Index j : model->batches()[b]) values.col(j) -= effects.col(b);
    }
  });
}

Blocks centreOnControls(Study& study, const Column& batch, Index reference, const CorrectOptions& options) {
  if (!options.group || !options.control)
    throw InputError(
        "Centring each batch on its controls needs the group column and its control level (--group, --reference).");
  const Column& group = columnNamed(study.columns, *options.group);
  const Index level = levelIndex(group, *options.control);
  std::vector<Indices> controls(batch.levels.size());
  const Indices all = where(study.values.samples, [&](Index i) { return group.codes[i] == level; });
  for (const Index i : all) controls[batch.codes[i]].push_back(i);
  const Indices lacking = where(std::ssize(controls), [&](Index b) { return controls[b].empty(); });
  if (!lacking.empty()) {
    throw InputError("These levels of " + quote(batch.name) + " have no sample whose " + quote(group.name) + " is " +
                     quote(group.levels[level]) +
                     ", so they cannot be centred on their controls: " + listed(pick(batch.levels, lacking)) + ".");
  }
  if (const Index absent = itemsAbsentFrom(study.values, controls); absent > 0) {
    study.notes.push_back(counted(absent, "item") +
                          " with no control value in some batch: missing throughout that batch.");
  }
  if (std::ranges::any_of(controls, [](const Indices& set) { return set.size() == 1; })) {
    study.notes.emplace_back("A batch has one control only, whose noise now enters every sample of that batch.");
  }
  const Indices target = reference == kNone ? all : controls[reference];
  return mapBlocks(study.values, study.values.samples,
                   [=, batches = members(batch.codes, std::ssize(controls))](Matrix& values, Index) {
                     const Array common = rowMeans(values, target);
                     for (size_t b = 0; b < batches.size(); ++b) {
                       const Vector shift = common - rowMeans(values, controls[b]);
                       for (const Index j : batches[b]) values.col(j) += shift;
                     }
                   });
}

}  // namespace

bool seesLabels(const CorrectOptions& options) {
  return options.method == Correction::reference || !options.keep.empty();
}

Study correct(Study study, const CorrectOptions& options) {
  const Column& batch = completeColumn(study, options.batch);
  if (batch.levels.size() < 2)
    throw InputError("The column " + quote(batch.name) + " has one level, so there are no batches to correct.");
  if (batch.levels.size() == batch.codes.size())
    throw InputError("Every sample has its own " + quote(batch.name) +
                     ", so correcting for it would remove everything.");
  const Index reference = options.referenceBatch ? levelIndex(batch, *options.referenceBatch) : kNone;
  if (options.method == Correction::reference) {
    study.values = centreOnControls(study, batch, reference, options);
  } else {
    std::vector<Column> kept;
    for (const std::string& name : options.keep) kept.push_back(completeColumn(study, name));
    auto model = std::make_shared<const BatchModel>(batch, kept, reference);
    if (options.method == Correction::combat) {
      study.values = combat(study.values, model, options.meanOnly, study.notes);
    } else {
      if (std::ranges::any_of(model->batches(), [](const Indices& set) { return set.size() == 1; })) {
        study.notes.emplace_back(
            "A batch has one sample only. Its own variation cannot be told from the batch's, and was removed with it.");
      }
      study.values = removeLinear(study.values, model, study.notes);
    }
  }
  study.values = cachedIfSmall(study.values);
  // The probes still hold the batch effect, so items are tested on their summaries from here on.
  study.probes = nullptr;
  return study;
}

}  // namespace dpca
