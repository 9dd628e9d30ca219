#include "core/variance/reml.hpp"

#include <numbers>

#include "core/variance/step.hpp"

namespace dpca {
namespace {

/// Past this ratio to the residual, Omega's factor has too few digits left.
constexpr double kLargestTheta = 1e10;

struct Peak {
  RemlPoint point;
  bool converged = false;
};

class Climber {
 public:
  Climber(const RemlDesign& design, const Matrix& responses, Index mostSteps)
      : design_(design), responses_(design, responses), mostSteps_(mostSteps) {}

  [[nodiscard]] double squares() const { return responses_.squares; }
  [[nodiscard]] Index evaluations() const { return evaluations_; }

  /// With no residual variance the likelihood has no peak. A trace of one gives the terms their ratios.
  void addTraceOfResidual() { floor_ = 1e-8 * responses_.squares; }

  /// Gives up, unconverged, once it is plainly heading for `known`.
  Peak climb(const Vector& start, const Peak* known = nullptr) {
    Peak peak{at(start)};
    RemlPoint& point = peak.point;
    for (Index steps = 0; steps < mostSteps_ && design_.terms() > 0 && std::isfinite(point.value); ++steps) {
      const RemlSlopes slopes = differentiate(design_, point);
      const RemlStep step = chooseStep(slopes, point.theta, design_.df);
      if (std::isnan(step.slope)) return peak;
      if (known != nullptr && headsFor(known->point, point, slopes, step)) return peak;
      if (step.reach == 0) return {std::move(point), true};
      // The error after a Newton step is about the square of its length.
      const bool last = step.newton ? step.reach < 3e-4 : -step.slope < 1e-10;
      if (!descend(point, step, last)) return {std::move(point), -step.slope < 1e-4};
      if (last || point.theta.maxCoeff() >= kLargestTheta) return {std::move(point), true};
    }
    peak.converged = design_.terms() == 0;
    return peak;
  }

 private:
  RemlPoint at(const Vector& theta) {
    ++evaluations_;
    return evaluate(design_, responses_, theta, floor_);
  }

  bool descend(RemlPoint& point, const RemlStep& step, bool last) {
    double length = 1;
    for (int tries = 0; tries < 12; ++tries, length /= 3) {
      Vector theta = point.theta + length * step.change;
      if (theta.maxCoeff() > kLargestTheta) theta *= kLargestTheta / theta.maxCoeff() * (1 + 1e-12);
      RemlPoint next = at(theta);
      if (next.value <= point.value + (last ? 1e-9 : 1e-4 * length * step.slope)) {
        point = std::move(next);
        return true;
      }
      if (last) break;
    }
    return false;
  }

  static bool headsFor(const RemlPoint& known, const RemlPoint& point, const RemlSlopes& slopes, const RemlStep& step) {
    Vector gap = (point.theta + step.change - known.theta).cwiseAbs();
    gap(slopes.free) -= 0.15 * slopes.scales;
    return point.value >= known.value && gap.maxCoeff() <= 0;
  }

  const RemlDesign& design_;
  RemlResponses responses_;
  Index mostSteps_, evaluations_ = 0;
  double floor_ = 0;
};

/// Peaks differ in which terms take a variance that several could explain, so the other starts
/// give it all to the terms, then to each in turn, then deny it to each that has it.
void searchPeaks(const RemlDesign& design, Climber& climber, Peak& best) {
  const Index terms = design.terms();
  const auto tryFrom = [&](const Vector& start) {
    Peak other = climber.climb(start, &best);
    if (other.point.value < best.point.value - 1e-8) best = std::move(other);
  };
  tryFrom(Vector::Constant(terms, 1));
  tryFrom(Vector::Constant(terms, 100));
  for (Index k = 0; k < terms && terms > 1; ++k) {
    const double large = std::max(3.0, best.point.theta.sum());
    Vector start = best.point.theta;
    start[k] = start[k] > 0 ? 0 : large;
    tryFrom(start);
    tryFrom(large * Vector::Unit(terms, k));
  }
}

}  // namespace

RemlDesign remlDesign(const Model& model) {
  std::vector<Codes> terms;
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
  Peak best = climber.climb(zero);
  if (best.point.squares < 1e-9 * climber.squares() || (terms > 0 && best.point.theta.maxCoeff() >= kLargestTheta)) {
    climber.addTraceOfResidual();
    best = climber.climb(zero);
  }
  if (options.searchPeaks && terms > 0 && design.columns() <= 150) searchPeaks(design, climber, best);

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
