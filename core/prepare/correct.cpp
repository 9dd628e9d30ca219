#include "core/prepare/correct.hpp"

#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/design/term.hpp"
#include "core/prepare/combat.hpp"

namespace dpca {
namespace {

const Column& completeColumn(const Study& study, const std::string& name) {
  const Column& column = columnNamed(study.columns, name);
  const Indices gaps = where(std::ssize(column.codes), [&](Index i) { return column.codes[i] == kNone; });
  if (gaps.empty()) return column;
  throw InputError(say("gapsInColumn", column.name, pick(study.samples, gaps)));
}

/// How many items have no value among the samples of some set.
Index itemsAbsentFrom(const Blocks& data, const std::vector<Indices>& sets) {
  return static_cast<Index>(sumOverBlocks(data, 1, 1, [&](Matrix& values, Index, Matrix& total) {
    if (!std::isnan(values.sum())) return;
    Array sum = Array::Zero(values.rows());
    for (const Indices& set : sets) {
      if (!set.empty()) sum += rowMeans(values, set);
    }
    total(0) += static_cast<double>(sum.isNaN().count());
  })(0));
}

struct Batches {
  const Column& column;
  Index reference;
  Indices known;  ///< The samples that may shape the correction.
};

std::shared_ptr<const BatchModel> modelOf(const Study& study, const Batches& batches, const Names& keep) {
  std::vector<Column> kept;
  Indices training = batches.known;
  for (const std::string& name : keep) {
    const Column& column = kept.emplace_back(columnNamed(study.columns, name));
    std::erase_if(training, [&](Index i) { return column.codes[i] == kNone; });
  }
  // Such a batch would silently stay as it is.
  const Codes trained = pick(batches.column.codes, training);
  for (const Index i : batches.known) {
    if (!contains(trained, batches.column.codes[i]))
      throw InputError(say("batchLacksKept", batches.column.levels[batches.column.codes[i]], keep));
  }
  return std::make_shared<const BatchModel>(batches.column, kept, batches.reference, training);
}

Blocks applyCombat(Study& study, const Batches& batches, const CorrectOptions& options) {
  return combat(study.values, modelOf(study, batches, options.keep), options.meanOnly, study.notes);
}

Blocks removeLinear(Study& study, const Batches& batches, const CorrectOptions& options) {
  auto model = modelOf(study, batches, options.keep);
  const Blocks& data = study.values;
  if (std::ranges::any_of(model->batches(), [](const Indices& set) { return set.size() == 1; }))
    study.notes.push_back(say("loneSample"));
  if (const Index absent = itemsAbsentFrom(data, model->batches()); absent > 0) {
    study.notes.push_back(say("absentFromBatch", absent));
  }
  return mapBlocks(data, data.samples, [model = std::move(model)](Matrix& values, Index) {
    Matrix effects = model->fit(values).effects;
    zeroMissing(effects);
    if (model->reference() != kNone) effects.colwise() -= effects.col(model->reference()).eval();
    for (Index b = 0; b < effects.cols(); ++b) {
      for (const Index j : model->targets()[b]) values.col(j) -= effects.col(b);
    }
  });
}

Blocks centreOnControls(Study& study, const Batches& batches, const CorrectOptions& options) {
  const Column& batch = batches.column;
  if (!options.group || !options.control) throw InputError(say("noControls"));
  const Column group = termColumn(study.columns, *options.group);
  const Index level = levelIndex(group, *options.control);
  std::vector<Indices> controls(batch.levels.size());
  for (const Index i : where(study.values.samples, [&](Index j) { return group.codes[j] == level; }))
    controls[batch.codes[i]].push_back(i);
  // A batch whose controls are all unknown is centred on them, as a new batch would be.
  const auto isKnown = [&](Index i) { return std::ranges::binary_search(batches.known, i); };
  Indices all;
  for (Indices& set : controls) {
    if (std::ranges::any_of(set, isKnown)) std::erase_if(set, std::not_fn(isKnown));
    std::ranges::copy_if(set, std::back_inserter(all), isKnown);
  }
  std::ranges::sort(all);
  const Indices lacking = where(std::ssize(controls), [&](Index b) { return controls[b].empty(); });
  if (!lacking.empty()) {
    throw InputError(
        say("batchLacksControls", batch.name, group.name, group.levels[level], pick(batch.levels, lacking)));
  }
  if (const Index absent = itemsAbsentFrom(study.values, controls); absent > 0) {
    study.notes.push_back(say("absentFromControls", absent));
  }
  if (std::ranges::any_of(controls, [](const Indices& set) { return set.size() == 1; })) {
    study.notes.push_back(say("oneControl"));
  }
  const Indices target = batches.reference == kNone ? all : controls[batches.reference];
  return mapBlocks(study.values, study.values.samples,
                   [target, controls, samples = members(batch.codes, std::ssize(controls))](Matrix& values, Index) {
                     const Array common = rowMeans(values, target);
                     for (size_t b = 0; b < samples.size(); ++b) {
                       const Vector shift = common - rowMeans(values, controls[b]);
                       for (const Index j : samples[b]) values.col(j) += shift;
                     }
                   });
}

struct Variant {
  CorrectionTraits traits;
  /// Gives the corrected values, and adds to the study's notes.
  Blocks (*apply)(Study& study, const Batches& batches, const CorrectOptions& options);
};

/// No default: a method without a case does not compile.
Variant variantOf(Correction method) {
  switch (method) {
    case Correction::combat: return {{.usesKeep = true, .usesMeanOnly = true}, applyCombat};
    case Correction::linear: return {{.usesKeep = true}, removeLinear};
    case Correction::reference: return {{.usesControls = true}, centreOnControls};
  }
  throw std::invalid_argument("There is no such correction.");
}

Names inseparableAmong(const Study& study, const Column& batch, const Names& columns) {
  return pick(columns, where(std::ssize(columns),
                             [&](Index k) { return !isSeparable(batch, columnNamed(study.columns, columns[k])); }));
}

}  // namespace

CorrectionTraits traitsOf(Correction method) { return variantOf(method).traits; }

Study correct(Study study, const CorrectOptions& options, const Indices& unknown) {
  const Column& batch = completeColumn(study, options.batch);
  if (batch.levels.size() < 2) throw InputError(say("oneBatch", batch.name));
  if (batch.levels.size() == batch.codes.size()) throw InputError(say("batchPerSample", batch.name));
  const Index reference = options.referenceBatch ? levelIndex(batch, *options.referenceBatch) : kNone;
  if (contains(options.guarded, batch.name)) throw InputError(say("batchIsStudied", batch.name));
  if (const Names lost = inseparableAmong(study, batch, options.guarded); !lost.empty())
    throw InputError(say("inseparableBatch", batch.name, lost));
  if (const Names lost = inseparableAmong(study, batch, options.givenUp); !lost.empty())
    study.notes.push_back(say("batchTookColumn", batch.name, lost));
  const Indices known = where(study.values.samples, [&](Index i) { return !contains(unknown, i); });
  study.values = cachedIfSmall(variantOf(options.method).apply(study, {batch, reference, known}, options));
  // The probes still hold the batch effect, so items are tested on their summaries from here on.
  study.probes = nullptr;
  return study;
}

}  // namespace dpca
