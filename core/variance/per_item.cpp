#include "core/variance/per_item.hpp"

#include "core/base/summaries.hpp"
#include "core/design/estimable.hpp"
#include "core/variance/shares.hpp"

namespace dpca {
namespace {

constexpr RemlOptions kOneStart{.thorough = false};

/// The fit to an item with gaps, if what is left of the design can still estimate every term.
std::optional<RemlFit> fitWithGaps(Model model, const Vector& values) {
  const Indices seen = where(values.size(), [&](Index i) { return !std::isnan(values[i]); });
  if (std::ssize(seen) < model.covariates.cols() + 3) return std::nullopt;
  for (Term& term : model.terms) term.codes = renumbered(pick(term.codes, seen));
  model.covariates = model.covariates(seen, Eigen::placeholders::all).eval();
  if ((fixedEffects(model.covariates).colwise().squaredNorm().array() == 0).any() ||
      contains(estimableTerms(model.terms, Matrix::Ones(std::ssize(seen), 1)), false))
    return std::nullopt;
  return ShareModel(model).fit({values(seen)}, kOneStart);
}

}  // namespace

Job<ItemComponents> itemComponents(const Blocks& data, const Model& model) {
  const Blocks used = selectSamples(data, model.samples);
  const auto design = std::make_shared<const ShareModel>(model);
  const Index width = std::ssize(model.shareNames());
  Job<ItemComponents> job{.count = used.count(), .wave = threadCount()};
  // A block's shares, and in a last column whether each fit failed to converge.
  job.trial = [=](Index k) {
    const Matrix values = used.read(k).transpose();
    Matrix outcome = Matrix::Constant(values.cols(), width + 1, kMissing);
    parallelFor(values.cols(), [&](Index i) {
      const auto fit =
          values.col(i).hasNaN() ? fitWithGaps(model, values.col(i)) : design->fit({values.col(i)}, kOneStart);
      if (fit) outcome.row(i).head(width) = fit->shares;
      outcome(i, width) = fit && !fit->converged ? 1 : 0;
    });
    return outcome;
  };
  job.summarise = [=](const std::vector<Matrix>& outcomes) {
    ItemComponents result{.shares = Matrix(used.items(), width), .quantiles = Matrix(5, width)};
    for (Index k = 0; k < used.count(); ++k) {
      result.shares.middleRows(used.starts[k], used.size(k)) = outcomes[k].leftCols(width);
      result.unconverged += static_cast<Index>(outcomes[k].col(width).sum());
    }
    result.unfitted = result.shares.col(0).array().isNaN().count();
    for (Index k = 0; k < width; ++k) result.quantiles.col(k) = boxQuantiles(result.shares.col(k));
    return result;
  };
  return job;
}

}  // namespace dpca
