#include "core/design/comparison.hpp"

#include "core/base/say.hpp"
#include "core/base/vocabulary.hpp"
#include "core/design/confounding.hpp"
#include "core/design/strata.hpp"
#include "core/design/structure.hpp"
#include "core/design/term.hpp"

namespace dpca {
namespace {

struct Question {
  const std::vector<Column>& columns;
  const Design& design;
  Column term;
  std::vector<const Column*> parts;
};

bool actsAsUnit(const Question& question, Index j) {
  const Column& column = question.columns[j];
  const ColumnRole& role = question.design.roles[j];
  if (!varies(column) || contains(question.parts, &column)) return false;
  if (role.role == Role::unit) return true;
  return role.role == Role::allowed && !role.chosen && isUnitFor(column, question.term, question.columns);
}

/// The largest units that the groups are made of, or else the smallest that they cut across.
std::optional<std::string> chooseUnit(const Question& question) {
  const Indices candidates = where(std::ssize(question.columns), [&](Index j) {
    return actsAsUnit(question, j) &&
           (question.term.type == ColumnType::covariate || !determines(question.term, question.columns[j]));
  });
  if (candidates.empty()) return std::nullopt;
  const auto preference = [&](Index j) {
    const Column& column = question.columns[j];
    const bool nested = determines(column, question.term);
    return std::tuple(nested, nested || question.design.roles[j].role == Role::unit,
                      (nested ? -1 : 1) * std::ssize(column.levels));
  };
  return question.columns[std::ranges::max(candidates, {}, preference)].name;
}

/// Whether some group's samples have at most one value between them: `most` is 0 or 1.
bool someGroupHas(const Column& column, const Column& term, Index most) {
  if (term.type == ColumnType::covariate) return false;
  return std::ranges::any_of(members(term.codes, std::ssize(term.levels)), [&](const Indices& samples) {
    return samples.size() > 1 && levelCount(renumbered(pick(column.codes, samples))) <= most;
  });
}

/// Why a column must not be allowed for, whatever the degrees of freedom; or nothing.
std::optional<Message> whyNot(const Question& question, Index j, const ComparisonOptions& options) {
  const Column& column = question.columns[j];
  const Column& term = question.term;
  const ColumnRole& role = question.design.roles[j];
  if (role.role == Role::allowed && role.chosen) return std::nullopt;
  if (someGroupHas(column, term, 0)) return say("leftForGaps");
  const bool finer = determines(column, term) && (column.type == ColumnType::factor || someGroupHas(column, term, 1));
  const bool coarser = term.type == ColumnType::factor && column.type == ColumnType::factor && determines(term, column);
  if (actsAsUnit(question, j) && !coarser && (finer || (options.unitChosen && !options.unit))) return say("leftAsUnit");
  if (term.technical || column.technical) return std::nullopt;
  if (finer && coarser) {
    const bool same = column.name == question.design.group ? restates(term, column) : restates(column, term);
    return same ? std::optional(say("leftAsSame")) : std::nullopt;
  }
  const auto divides = [&](const Column* part) {
    return column.type == ColumnType::factor && part->type == ColumnType::factor && determines(column, *part);
  };
  if ((finer || (!options.beyond && !coarser && std::ranges::any_of(question.parts, divides))) &&
      (role.role == Role::studied || !isBackgroundHeading(column.name)))
    return say("leftAsSubtypes");
  const bool ofUnits = question.parts.size() == 1 &&
                       question.design.roles[question.parts[0] - question.columns.data()].role == Role::unit;
  if (coarser && role.role == Role::studied && !options.beyond && !ofUnits) return say("leftAsPart");
  return std::nullopt;
}

struct Candidate {
  Index column;
  int urgency;  ///< 0: a part or the user's choice; 1: technical; 2: confounded with the term; 3: the rest.
  double association;
};

/// Takes the candidates, most urgent first, as far as the degrees of freedom go.
void spendDf(const Question& question, std::vector<Candidate> candidates, const Stratified& layout,
             PlannedComparison& plan) {
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& each) {
    return std::tuple(each.urgency, -std::round(1e9 * each.association), question.columns[each.column].name);
  });
  const Stratum& stratum = layout.strata[0];
  NestedModels models(stratum, layout.regressors);
  const Index df = models.residualDf();
  const std::array<Index, 4> leastDf{0, 1, std::max<Index>(std::min<Index>(2, df - 1), df / 4),
                                     std::max<Index>(3, df / 2)};
  double leftByUrgent = 1;
  std::vector<bool> taken(question.columns.size());
  for (const auto& [j, urgency, association] : candidates) {
    NestedModels next = models.with(stratum.averaged(regressors(question.columns[j])));
    const bool free = next.full.rank() == models.full.rank();
    // A slope such as RIN's is seldom worth the last degrees of freedom; a batch is.
    const bool slope = urgency > 0 && question.columns[j].type == ColumnType::covariate;
    const Index least = std::max<Index>(leastDf.at(urgency), slope ? 3 : 0);
    // Many weak columns together would take the term away by chance.
    if ((!free && next.residualDf() < least) || (urgency == 3 && next.termLeft() < leftByUrgent / 2)) {
      plan.leftOut.push_back({question.columns[j].name, say("leftForDf")});
      continue;
    }
    taken[j] = true;
    // One that leaves nothing of the term stays in, for the test to name it.
    if (next.termDf() > 0) models = std::move(next);
    if (urgency < 3) leftByUrgent = models.termLeft();
  }
  for (const Index j : where(std::ssize(taken), [&](Index k) { return taken[k]; }))
    plan.comparison.adjust.push_back(question.columns[j].name);
}

}  // namespace

PlannedComparison planComparison(const std::vector<Column>& columns, const Design& design,
                                 const ComparisonOptions& options) {
  const Question question{columns, design, comparedColumn(columns, options.term, options.trend),
                          partsOf(columns, options.term)};
  PlannedComparison plan{{.term = question.term.name,
                          .unit = options.unitChosen ? options.unit : chooseUnit(question),
                          .trend = options.trend}};
  const Stratified layout = stratify(columns, plan.comparison);
  if (layout.strata.empty()) return plan;

  std::vector<Candidate> candidates;
  for (Index j = 0; j < std::ssize(columns); ++j) {
    const Column& column = columns[j];
    const ColumnRole& role = design.roles[j];
    if (contains(question.parts, &column)) {
      if (options.beyond && question.parts.size() > 1) candidates.push_back({j, 0, 0});
    } else if (role.role != Role::ignored && column.type == ColumnType::identifier) {
      plan.leftOut.push_back({column.name, say("leftAsNames")});
    } else if (role.role != Role::ignored && varies(column) && column.name != plan.comparison.unit) {
      if (const auto why = whyNot(question, j, options)) {
        plan.leftOut.push_back({column.name, *why});
        continue;
      }
      const ColumnPair pair = relate(column, question.term);
      const bool insisted = role.chosen && role.role == Role::allowed;
      candidates.push_back({j, insisted ? 0 : column.technical ? 1 : pair.confounded ? 2 : 3, pair.association});
    }
  }
  spendDf(question, std::move(candidates), layout, plan);
  return plan;
}

}  // namespace dpca
