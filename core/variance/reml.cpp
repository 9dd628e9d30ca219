#include "core/variance/reml.hpp"

#include <numbers>

#include "core/variance/peaks.hpp"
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
  Climber climber(design, responses, options.mostSteps);
  if (!(climber.squares() > 1e-26 * responses.squaredNorm())) return fit;

  const Vector zero = Vector::Zero(terms);
  Peak best = climber.climb(climber.at(zero));
  const auto largest = [&] { return terms > 0 ? best.point.theta.maxCoeff() : 0; };
  const bool noResidual = best.point.squares < 1e-9 * climber.squares() || largest() >= kLargestTheta;
  if (noResidual) {
    climber.addTraceOfResidual();
    best = climber.climb(climber.at(zero));
  }
  if (options.thorough && terms > 0) {
    best = highestPeak(design, climber, std::move(best));
    const bool blunt = largest() > (noResidual ? 0 : best.sharp ? 1e6 : 100);
    // Polishing moves the criterion, not the shares, so a large design does without it.
    if (blunt && responses.rows() + design.columns() <= 200) polish(design, responses, best.point);
  }

  const RemlPoint& point = best.point;
  const double residual = point.squares / design.df;
  for (Index k = 0; k < terms; ++k) fit.shares[design.order[k]] = point.theta[k] * residual;
  // The covariates have unit variance, so a squared slope is the variance of its fitted values.
  fit.shares.segment(terms, covariates) = point.effects.bottomRows(covariates).rowwise().squaredNorm();
  fit.shares[terms + covariates] = residual;
  fit.shares /= fit.shares.sum();
  const auto n = static_cast<double>(design.fixed.rows());
  fit.criterion = point.value + design.df * (1 + std::log(2 * std::numbers::pi * (n - 1) / design.df));
  fit.converged = best.converged;
  fit.evaluations = climber.evaluations();
  return fit;
}

}  // namespace dpca
