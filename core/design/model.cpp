#include "core/design/model.hpp"

#include "core/base/linalg.hpp"
#include "core/base/summaries.hpp"
#include "core/base/text.hpp"
#include "core/design/estimable.hpp"

namespace dpca {
namespace {

constexpr Index kMostTerms = 120;

/// Collects terms, merging those that group the samples alike and dropping the plainly hopeless.
struct Candidates {
  const ModelOptions& options;
  std::vector<Dropped>& dropped;
  std::vector<Term> terms;

  void add(Term term) {
    const Index levels = levelCount(term.codes);
    const Index twin = std::ranges::find(terms, term.codes, &Term::codes) - terms.begin();
    const std::string reversed = term.columns.back() + ':' + term.columns[0];
    if (contains(options.without, term.name) || contains(options.without, reversed)) {
      dropped.push_back({term.name, "switched off"});
    } else if (levels < 2) {
      dropped.push_back({term.name, "it is constant"});
    } else if (levels == std::ssize(term.codes)) {
      dropped.push_back({term.name, "it has one sample per cell, so it cannot be told from the residual"});
    } else if (twin == std::ssize(terms)) {
      terms.push_back(std::move(term));
    } else if (term.interaction && !terms[twin].interaction) {
      dropped.push_back(
          {term.name, "the factors are nested: it groups the samples just as " + terms[twin].name + " does"});
    } else {
      terms[twin].name += " = " + term.name;
      terms[twin].columns.insert(terms[twin].columns.end(), term.columns.begin(), term.columns.end());
    }
  }
};

void addCovariate(Model& model, const Column& column) {
  const Vector values = column.numbers(model.samples);
  if (values.minCoeff() == values.maxCoeff()) {
    model.dropped.push_back({column.name, "it is constant"});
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
    if (column->name == "residual")
      throw InputError(R"(A column named "residual" cannot be told from the model's own. Rename it.)");
    if (!contains(chosen, column)) chosen.push_back(column);
  }
  if (chosen.empty())
    throw InputError("Variance components need a factor: a column of the sheet in which samples share values.");

  Model model{.samples = where(sampleCount, [&](Index i) {
                return std::ranges::all_of(chosen, [&](const Column* column) { return column->codes[i] != kNone; });
              })};
  const Index n = std::ssize(model.samples);
  if (n < 3)
    throw InputError(
        "Variance components need three samples or more with a value for every chosen factor; this study has " +
        std::to_string(n) + ".");
  model.covariates.resize(n, 0);
  Candidates candidates{options, model.dropped};
  std::vector<Term> mains;
  for (const Column* column : chosen) {
    if (column->type != ColumnType::covariate) {
      mains.push_back({column->name, {column->name}, renumbered(pick(column->codes, model.samples))});
      candidates.add(mains.back());
    } else if (contains(options.without, column->name)) {
      model.dropped.push_back({column->name, "switched off"});
    } else {
      addCovariate(model, *column);
    }
  }
  for (size_t a = 0; a < mains.size() && options.interactions; ++a) {
    for (size_t b = a + 1; b < mains.size() && std::ssize(candidates.terms) <= kMostTerms; ++b) {
      candidates.add({mains[a].name + ':' + mains[b].name,
                      {mains[a].name, mains[b].name},
                      crossed(mains[a].codes, mains[b].codes),
                      true});
    }
  }
  if (std::ssize(candidates.terms) > kMostTerms) {
    throw InputError("The model is past the limit of " + counted(kMostTerms, "term") +
                     ". Choose fewer factors, or no interactions.");
  }

  const Matrix fixed = fixedEffects(model.covariates);
  if (fixed.cols() >= n || std::ssize(independentColumns(fixed)) < fixed.cols()) {
    throw InputError("The covariates " + listed(model.covariateNames) +
                     " cannot be told apart in these samples. Leave one out.");
  }
  const std::vector<bool> estimable = estimableTerms(candidates.terms, fixed);
  for (size_t k = 0; k < estimable.size(); ++k) {
    if (estimable[k]) {
      model.terms.push_back(std::move(candidates.terms[k]));
    } else {
      model.dropped.push_back({candidates.terms[k].name, "the design cannot tell it from the other terms"});
    }
  }
  if (model.terms.empty() && model.covariateNames.empty()) {
    std::string reasons;
    for (const auto& [term, reason] : std::span(model.dropped).first(std::min<size_t>(3, model.dropped.size())))
      reasons.append(" ").append(term).append(": ").append(reason).append(".");
    throw InputError("No term can be estimated." + reasons);
  }
  return model;
}

}  // namespace dpca
