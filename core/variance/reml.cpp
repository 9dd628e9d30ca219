#include "core/variance/reml.hpp"

#include <numbers>

#include "core/variance/multistart.hpp"
#include "core/variance/polish.hpp"

namespace dpca {

RemlDesign remlDesign(const Model& model) {
  std::vector<Codes> terms;
  terms.reserve(model.terms.size());
  for (const Term& term : model.terms) terms.push_back(term.codes);
  return {std::move(terms), fixedEffects(model.covariates)};
}

RemlFit fitReml(const RemlDesign& design, const Matrix& responses, const RemlOptions& options) {
  const Index terms = design.terms();
  const Index covariates = design.fixed.cols() - 1;
  RemlFit fit{.shares = Vector::Constant(terms + covariates + 1, kMissing)};
  RemlOptimiser optimiser(design, responses, options.mostSteps);
  if (!(optimiser.squares() > tolerance::kConstantResponse * responses.squaredNorm())) return fit;

  const Vector zero = Vector::Zero(terms);
  LocalOptimum best = optimiser.minimise(optimiser.at(zero));
  const auto largest = [&] { return terms > 0 ? best.point.theta.maxCoeff() : 0; };
  const bool noResidual =
      best.point.squares < tolerance::kNoResidual * optimiser.squares() || largest() >= tolerance::kLargestTheta;
  if (noResidual) {
    optimiser.addTraceOfResidual();
    best = optimiser.minimise(optimiser.at(zero));
  }
  if (options.thorough && terms > 0) {
    best = bestOptimum(design, optimiser, std::move(best));
    const bool illConditioned = largest() > (noResidual       ? 0
                                             : best.quadratic ? tolerance::kIllConditionedNewton
                                                              : tolerance::kIllConditionedScoring);
    // Polishing moves the criterion, not the shares, so a large design does without it.
    if (illConditioned && responses.rows() + design.columns() <= 200) polish(design, responses, best.point);
  }

  const RemlPoint& point = best.point;
  const double residual = point.squares / design.df;
  for (Index k = 0; k < terms; ++k) fit.shares[design.order[k]] = point.theta[k] * residual;
  // The covariates have unit variance, so a squared slope is the variance of its fitted values.
  fit.shares.segment(terms, covariates) = point.effects.bottomRows(covariates).rowwise().squaredNorm();
  fit.shares[terms + covariates] = residual;
  fit.residual = residual;
  fit.shares /= fit.shares.sum();
  const auto n = static_cast<double>(design.fixed.rows());
  fit.criterion = point.value + design.df * (1 + std::log(2 * std::numbers::pi * (n - 1) / design.df));
  fit.converged = best.converged;
  fit.evaluations = optimiser.evaluations();
  return fit;
}

}  // namespace dpca
