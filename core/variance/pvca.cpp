#include "core/variance/pvca.hpp"

#include "core/base/parallel.hpp"
#include "core/base/say.hpp"

namespace dpca {
namespace {

Index componentsToKeep(const Vector& weights, double threshold) {
  Index count = 0;
  for (double covered = 0; count < weights.size() && (count < 3 || covered <= threshold);) covered += weights[count++];
  return count;
}

std::vector<FactorShare> sharesByFactor(const Model& model, const Vector& shares) {
  std::vector<FactorShare> factors;
  const auto factorOf = [&](const std::string& column) {
    return std::ranges::find_if(factors, [&](const FactorShare& factor) { return contains(factor.columns, column); }) -
           factors.begin();
  };
  const Names names = model.shareNames();
  for (Index k = 0; k + 1 < shares.size(); ++k) {
    const bool covariate = k >= std::ssize(model.terms);
    if (covariate || !model.terms[k].interaction) {
      factors.push_back({names[k], covariate ? Names{names[k]} : model.terms[k].columns, shares[k], shares[k]});
      continue;
    }
    Indices credited;
    for (const std::string& column : model.terms[k].columns) {
      const Index factor = factorOf(column);
      if (factor == std::ssize(factors)) factors.push_back({column, {column}});
      if (!contains(credited, factor)) factors[factor].withInteractions += shares[k];
      credited.push_back(factor);
    }
  }
  for (FactorShare& factor : factors) factor.interacts = factor.withInteractions - factor.alone >= 0.005;
  std::ranges::stable_sort(factors, std::greater(), &FactorShare::withInteractions);
  return factors;
}

}  // namespace

Pvca classicPvca(const Components& components, const Model& model, double threshold, const RemlOptions& options) {
  if (!(threshold > 0 && threshold <= 1)) throw InputError(say("badThreshold"));
  const Index count = componentsToKeep(components.weights(), threshold);
  if (count == 0) throw InputError(say("noComponents"));
  const Matrix vectors = components.vectors(count)(model.samples, Eigen::placeholders::all);
  const RemlDesign design = remlDesign(model);
  std::vector<RemlFit> fits(count);
  parallelFor(count, [&](Index k) { fits[k] = fitReml(design, vectors.col(k), options); });

  const Index width = fits[0].shares.size();
  Pvca result{.components = count,
              .weights = components.weights().head(count),
              .perComponent = Matrix(count, width),
              .running = Matrix(count, width),
              .criteria = Vector(count)};
  Vector sum = Vector::Zero(width);
  for (Index k = 0; k < count; ++k) {
    // A component that varies only among left-out samples is explained by no term.
    const Vector shares = fits[k].shares.hasNaN() ? Vector::Unit(width, width - 1) : fits[k].shares;
    result.perComponent.row(k) = shares;
    result.covered += result.weights[k];
    sum += result.weights[k] * shares;
    result.running.row(k) = sum / result.covered;
    result.criteria[k] = fits[k].criterion;
    result.evaluations += fits[k].evaluations;
    if (!fits[k].converged) result.unconverged.push_back(k);
  }
  result.shares = sum / result.covered;
  return result;
}

Pvca pvcaByThreshold(const Components& components, const Model& model, double threshold) {
  return classicPvca(components, model, std::max(0.95, threshold));
}

WholeMatrix wholeMatrix(const Responses& responses, const Model& model, const RemlOptions& options) {
  const RemlFit fit = ShareModel(model).fit(responses, options);
  if (fit.shares.hasNaN()) throw InputError(say("identicalSamples"));
  return {fit.shares, sharesByFactor(model, fit.shares), fit.converged, fit.criterion};
}

WholeMatrix wholeAlongside(const Responses& responses, const Model& model, const Components& components) {
  WholeMatrix whole;
  parallelFor(2, [&](Index task) {
    if (task == 0) {
      whole = wholeMatrix(responses, model);
    } else {
      std::ignore = components.weights();
    }
  });
  return whole;
}

}  // namespace dpca
