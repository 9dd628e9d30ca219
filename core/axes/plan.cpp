#include "core/axes/plan.hpp"

#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/design/strata.hpp"

namespace dpca {
namespace {

Column halves(const Column& covariate) {
  const Array numbers = covariate.numbers;
  // Where most samples share the largest value, the cut lies below it.
  const double middle = median(covariate.numbers);
  const bool atTop = !(numbers > middle).any();
  Column column{.name = covariate.name, .levels = {"lower half", "upper half"}, .codes = covariate.codes};
  for (Index i = 0; i < numbers.size(); ++i) {
    if (column.codes[i] != kNone) column.codes[i] = numbers[i] > middle || (atTop && numbers[i] == middle) ? 1 : 0;
  }
  return column;
}

}  // namespace

std::vector<Indices> Plan::trainingRows() const {
  std::vector<Indices> rows;
  for (const Index i : training) {
    if (groups[i] == kNone) rows.push_back({i});
  }
  const auto byGroup = members(groups, std::ssize(levels));
  for (size_t g = 0; g < levels.size(); ++g) {
    if (options.representative == Representative::samples || contains(options.bySamples, levels[g])) {
      for (const Index i : byGroup[g]) rows.push_back({i});
    } else if (!byGroup[g].empty()) {
      rows.push_back(byGroup[g]);
    }
  }
  return rows;
}

Indices Plan::centreSamples() const {
  return reference == kNone ? training : where(std::ssize(groups), [&](Index i) { return groups[i] == reference; });
}

Plan Plan::without(const Indices& samples) const {
  Plan rest = *this;
  std::vector<bool> gone(groups.size());
  for (const Index i : samples) {
    gone[i] = true;
    rest.groups[i] = kNone;
  }
  std::erase_if(rest.training, [&](Index i) { return gone[i]; });
  return rest;
}

Plan planAxes(const Study& study, const AxesOptions& options) {
  const Index n = study.values.samples;
  if (options.anova && !(*options.anova > 0 && *options.anova <= 1)) throw InputError(say("badAnova"));
  if (options.maxAxes && *options.maxAxes < 1) throw InputError(say("badAxisCount"));
  Plan plan{.options = options,
            .training = range(n),
            .groups = Codes(n, kNone),
            .unitVariance = options.unitVariance.value_or(study.unitVariance)};
  if (!options.group) {
    if (options.reference || options.anova || !options.holdOut.empty() || !options.bySamples.empty()) {
      throw InputError(say("noGroups"));
    }
    return plan;
  }
  Column column = comparedColumn(study.columns, *options.group, options.trend);
  if (column.type == ColumnType::covariate) {
    plan.trend = column.numbers;
    column = halves(column);
  }
  plan.levels = column.levels;
  plan.groups = column.codes;
  for (std::string& level : plan.options.bySamples) level = column.levels[levelIndex(column, level)];
  if (options.reference) plan.reference = levelIndex(column, *options.reference);
  Indices heldOut;
  for (const std::string& level : options.holdOut) heldOut.push_back(levelIndex(column, level));
  if (contains(heldOut, plan.reference)) throw InputError(say("centreHeldOut", column.levels[plan.reference]));
  // A sample without a group is an unknown, except to ordinary PCA, which needs no groups.
  plan = plan.without(where(n, [&](Index i) {
    return column.codes[i] == kNone ? options.representative != Representative::samples
                                    : contains(heldOut, column.codes[i]);
  }));
  if (plan.trainingRows().size() < 2) {
    throw InputError(say("oneGroup", column.name, plan.trainingRows().size()));
  }
  return plan;
}

}  // namespace dpca
