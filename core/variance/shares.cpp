#include "core/variance/shares.hpp"

#include "core/base/linalg.hpp"
#include "core/base/spectrum.hpp"

namespace dpca {
namespace {

/// 1 where there is a value, and else 0.
Blocks presence(const Blocks& data) {
  return mapBlocks(data, data.samples,
                   [](Matrix& values, Index) { values = (!values.array().isNaN()).cast<double>(); });
}

/// Samples outnumber items, so no pair has many. All are scaled by the mean count of a pair instead.
Responses withMeanCounts(const Blocks& data, const SampleSpace& space) {
  const Array counts = toMatrix(presence(data)).rowwise().sum();
  const auto n = static_cast<double>(data.samples);
  const double single = counts.mean() / n;
  const double pair = std::max(1e-12, (counts * (counts - 1)).mean() / (n * (n - 1)));
  return {space.factor.transpose() / std::sqrt(pair), space.squares.sum() / (n - 1) * (1 / pair - 1 / single)};
}

RemlDesign designOf(const Model& model) {
  std::vector<Codes> terms;
  terms.reserve(model.terms.size());
  for (const Term& term : model.terms) terms.push_back(term.codes);
  const Matrix fixed = fixedEffects(model.covariates);
  // The solver eliminates a factor first, so slopes alone get a constant one.
  if (terms.empty()) terms.emplace_back(fixed.rows(), 0);
  return {std::move(terms), fixed.leftCols(1), fixed.rightCols(model.covariates.cols())};
}

}  // namespace

Responses responsesOf(const Blocks& data, const SampleSpace& space) {
  if (!space.gaps) return {space.factor.transpose()};
  if (space.cross.size() == 0) return withMeanCounts(data, space);
  Matrix cross = space.cross.cwiseQuotient(crossProduct(presence(data)).cwiseMax(1));
  cross.rowwise() -= cross.colwise().mean().eval();
  cross.colwise() -= cross.rowwise().mean().eval();
  // The mean plays no part in the fit, and may be anything.
  cross.array() += cross.trace() / static_cast<double>(cross.size());
  // Pairs on different items need not make a covariance matrix. More residual mends that, and is taken off again.
  Matrix lower = cross;
  const double excess = factorise(lower) ? 0 : std::max(0.0, -1.01 * Spectrum(cross).values().minCoeff());
  cross.diagonal().array() += excess;
  return {rootOf(cross).transpose(), excess};
}

ShareModel::ShareModel(const Model& model)
    : design_(designOf(model)), spreads_(Vector::Ones(std::ssize(model.shareNames()))) {
  const auto n = static_cast<double>(design_.fixed.rows());
  for (size_t k = 0; k < model.terms.size(); ++k) {
    double together = 0;
    for (const Indices& level : members(model.terms[k].codes, levelCount(model.terms[k].codes)))
      together += std::pow(static_cast<double>(level.size()), 2);
    spreads_[static_cast<Index>(k)] = (n - together / n) / (n - 1);
  }
}

RemlFit ShareModel::fit(const Responses& responses, RemlOptions options) const {
  options.thorough &= design_.levels(0) > 1;
  RemlFit fit = fitReml(design_, responses.values, options);
  Vector variances = fit.shares.tail(spreads_.size()).cwiseProduct(spreads_);
  if (responses.excess > 0) variances[variances.size() - 1] *= std::max(0.0, 1 - responses.excess / fit.residual);
  fit.shares = variances / variances.sum();
  return fit;
}

}  // namespace dpca
