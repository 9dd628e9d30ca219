#include "core/design/model.hpp"

#include "core/base/linalg.hpp"
#include "core/base/say.hpp"
#include "core/base/summaries.hpp"
#include "core/design/estimable.hpp"

namespace dpca {
namespace {

constexpr Index kMostTerms = 120;

/// Adds a term, or merges it into one of its order that groups the samples alike.
void merge(std::vector<Term>& terms, Term term) {
  const auto twin = std::ranges::find(terms, term.codes, &Term::codes);
  if (twin == terms.end()) {
    terms.push_back(std::move(term));
    return;
  }
  twin->name += " = " + term.name;
  twin->columns.insert(twin->columns.end(), term.columns.begin(), term.columns.end());
}

/// Of two main effects, each of which may stand for several inseparable columns.
Term interactionOf(const Term& a, const Term& b) {
  Term term{.columns = a.columns, .codes = crossed(a.codes, b.codes), .interaction = true};
  term.columns.insert(term.columns.end(), b.columns.begin(), b.columns.end());
  const auto part = [](const Term& main) { return main.columns.size() > 1 ? '(' + main.name + ')' : main.name; };
  term.name = part(a) + ':' + part(b);
  term.plain = a.plain + ':' + b.plain;
  return term;
}

/// Why a term plainly cannot be estimated beside the main effects that are kept, or nothing.
std::optional<Message> whyInestimable(const Term& term, const std::vector<Term>& kept) {
  const Index levels = levelCount(term.codes);
  if (levels < 2) return say("termConstant");
  if (levels == std::ssize(term.codes)) return say("termUnreplicated");
  const auto twin = std::ranges::find(kept, term.codes, &Term::codes);
  if (twin == kept.end() || twin->interaction) return std::nullopt;
  return say("termNested", twin->name);
}

std::vector<Term> candidateTerms(const std::vector<Term>& mains, const ModelOptions& options, Model& model) {
  std::vector<Term> terms;
  const auto add = [&](const Term& term, const std::string& otherName) {
    const bool off = contains(options.without, term.name) || contains(options.without, otherName);
    const auto reason = off ? say("termOff") : whyInestimable(term, terms);
    if (!reason) {
      merge(terms, term);
    } else {
      model.dropped.push_back({term.name, *reason});
    }
    model.switches.push_back(term.name);
    if (std::ssize(terms) > kMostTerms) {
      throw InputError(say("tooManyTerms", kMostTerms));
    }
  };
  for (const Term& main : mains) add(main, main.name);
  for (size_t a = 0; a < mains.size() && options.interactions; ++a) {
    for (size_t b = a + 1; b < mains.size(); ++b)
      add(interactionOf(mains[a], mains[b]), interactionOf(mains[b], mains[a]).name);
  }
  return terms;
}

void addCovariate(Model& model, const Column& column) {
  const Vector values = column.numbers(model.samples);
  if (!(values.minCoeff<Eigen::PropagateNumbers>() < values.maxCoeff<Eigen::PropagateNumbers>())) {
    model.dropped.push_back({column.name, say("termConstant")});
    return;
  }
  model.covariateNames.push_back(column.name);
  model.covariates.conservativeResize(values.size(), model.covariates.cols() + 1);
  model.covariates.rightCols(1) = values;
}

}  // namespace

Names Model::shareNames() const {
  Names names;
  for (const Term& term : terms) names.push_back(term.name);
  names.insert(names.end(), covariateNames.begin(), covariateNames.end());
  names.emplace_back("residual");
  return names;
}

Matrix fixedEffects(const Matrix& covariates) {
  Matrix scaled = covariates.transpose();
  standardiseRows(scaled, true);
  Matrix fixed = Matrix::Ones(covariates.rows(), 1 + covariates.cols());
  fixed.rightCols(covariates.cols()) = scaled.transpose();
  return fixed;
}

Model buildModel(const std::vector<Column>& columns, Index sampleCount, const ModelOptions& options) {
  std::vector<const Column*> chosen;
  for (const std::string& name : options.factors) {
    const Column* column = &columnNamed(columns, name);
    if (column->name == "residual") throw InputError(say("residualColumn"));
    if (!contains(chosen, column)) chosen.push_back(column);
  }
  if (chosen.empty()) throw InputError(say("noFactor"));

  Model model{.samples = where(sampleCount, [&](Index i) {
                return std::ranges::all_of(
                    chosen, [&](const Column* column) { return options.everySample || column->codes[i] != kNone; });
              })};
  const Index n = std::ssize(model.samples);
  if (n < 3) throw InputError(say("tooFewSamples", n));
  model.covariates.resize(n, 0);
  std::vector<Term> mains;
  for (const Column* column : chosen) {
    if (column->type != ColumnType::covariate) {
      const Codes codes = column->levels.size() < 2 ? Codes(n, 0) : withOwnLevels(pick(column->codes, model.samples));
      merge(mains, {column->name, {column->name}, codes, false, column->name});
      continue;
    }
    model.switches.push_back(column->name);
    if (contains(options.without, column->name)) {
      model.dropped.push_back({column->name, say("termOff")});
    } else {
      addCovariate(model, *column);
    }
  }
  std::vector<Term> candidates = candidateTerms(mains, options, model);

  const Matrix fixed = options.everySample ? Matrix::Ones(n, 1) : fixedEffects(model.covariates);
  if (fixed.cols() >= n || std::ssize(independentColumns(fixed)) < fixed.cols()) {
    throw InputError(say("covariatesAliased", model.covariateNames));
  }
  const std::vector<bool> estimable = estimableTerms(candidates, fixed);
  for (size_t k = 0; k < estimable.size(); ++k) {
    if (estimable[k]) {
      model.terms.push_back(std::move(candidates[k]));
    } else {
      model.dropped.push_back({candidates[k].name, say("termAliased")});
    }
  }
  if (model.terms.empty() && model.covariateNames.empty()) {
    throw InputError(say("noTerm", model.dropped[0].term, model.dropped[0].reason.text));
  }
  return model;
}

}  // namespace dpca
