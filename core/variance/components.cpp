#include "core/variance/components.hpp"

#include "core/base/linalg.hpp"
#include "core/base/spectrum.hpp"

namespace dpca {
namespace {

/// Per sample: what to multiply it by. Zero for one that is the same in every item.
Vector sampleScales(const SampleSpace& space, Form form) {
  const Array raw = space.squares.array();
  const Array spread = raw - static_cast<double>(space.items) * space.means.array().square();
  const Array scale = form == Form::correlation ? spread.rsqrt().eval() : Array::Ones(spread.size());
  return (spread > 1e-12 * raw && raw > 1e-24 * raw.maxCoeff()).select(scale, 0);
}

Matrix centreAndScale(Matrix cross, const Vector& means, Index items, const Vector& scales) {
  for (Index j = 0; j < cross.cols(); ++j)
    cross.col(j) = (cross.col(j) - static_cast<double>(items) * means[j] * means).cwiseProduct(scales) * scales[j];
  return cross;
}

Vector weightsOf(const Vector& eigenvalues) {
  const Index rank = (eigenvalues.array() > std::max(0.0, 1e-10 * eigenvalues[0])).count();
  return eigenvalues.head(rank) / eigenvalues.sum();
}

}  // namespace

const Components::Decomposed& Components::decomposed() const {
  const std::scoped_lock lock(mutex_);
  if (decomposed_) return *decomposed_;
  const SampleSpace& space = *space_;
  const Vector scales = sampleScales(space, form_);
  if (space.cross.size() > 0) {
    const auto spectrum =
        std::make_shared<const Spectrum>(centreAndScale(space.cross, space.means, space.items, scales));
    return decomposed_.emplace(
        Decomposed{weightsOf(spectrum->values()), [spectrum](Index count) { return spectrum->vectors(count); }});
  }
  const auto svd =
      std::make_shared<const Svd>(toBlocks((space.factor.rowwise() - space.means.transpose()) * scales.asDiagonal()));
  return decomposed_.emplace(Decomposed{weightsOf(svd->squares()), [svd](Index count) { return svd->right(count); }});
}

Matrix sampleCorrelations(const SampleSpace& space, const Indices& samples) {
  const Matrix cross = crossProduct(Matrix(space.factor(Eigen::placeholders::all, samples)));
  return centreAndScale(cross, space.means(samples), space.items, sampleScales(space, Form::correlation)(samples));
}

}  // namespace dpca
