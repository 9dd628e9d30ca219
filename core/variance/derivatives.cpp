// With W_kl = Z_k'PZ_l, s_k = Z_k'Py and r = y'Py, the criterion has
//   gradient_k = tr W_kk - df |s_k|^2 / r
//   hessian_kl = -|W_kl|^2 + df (2 s_k'W_kl s_l / r - |s_k|^2 |s_l|^2 / r^2).
#include "core/base/linalg.hpp"
#include "core/variance/likelihood.hpp"
#include "core/variance/tolerances.hpp"

namespace dpca {
namespace {

/// A free term other than the first, and its rows in W.
struct Block {
  Index term, start, size;
};

class Differentiator {
 public:
  Differentiator(const RemlDesign& design, const RemlPoint& point)
      : design_(design),
        point_(point),
        cross_(point.crossOf(design)),
        inverse_(invertFactorised(point.factor)),
        size_(inverse_.rows()),
        random_(size_ - design.fixed.cols()),
        slots_(design.columns(), kNone),
        traces_(Vector::Zero(design.terms())),
        squares_(design.terms()) {
    for (Index a = 0; a < size_; ++a) slots_[point.active[a]] = a;
  }

  RemlDerivatives run() {
    traceFirst();
    traceActive();
    traceZeros();
    RemlDerivatives derivatives;
    if (isFree(0)) derivatives.free.push_back(0);
    const Index shift = std::ssize(derivatives.free);
    for (const Block& block : blocks_) derivatives.free.push_back(block.term);
    const Index count = std::ssize(derivatives.free);
    norms_.resize(count, count);
    forms_.resize(count, count);
    gatherScores();
    pairOthers(shift);
    if (shift == 1) pairFirst();
    mirrorLower(norms_);
    mirrorLower(forms_);

    const double df = design_.df;
    const Vector squares = squares_(derivatives.free) / point_.squares;
    derivatives.traces = traces_(derivatives.free);
    derivatives.gradient = derivatives.traces - df * squares;
    derivatives.hessian = df * (2 / point_.squares * forms_ - squares.lazyProduct(squares.transpose())) - norms_;
    derivatives.information = norms_ - derivatives.traces.lazyProduct(derivatives.traces.transpose()) / df;
    derivatives.scales = derivatives.traces.cwiseQuotient(norms_.diagonal()).cwiseAbs();
    return derivatives;
  }

 private:
  [[nodiscard]] bool isFree(Index k) const {
    return point_.theta[k] > 0 ||
           (traces_[k] > tolerance::kZeroGradient &&
            design_.df * squares_[k] > traces_[k] * point_.squares * (1 + tolerance::kEnteringMargin));
  }

  /// Calls use(slot, value) for the entries of row j of E = Z_1' V1^-1 R L.
  template <class Use>
  void forEntries(Index j, Use use) const {
    for (const auto& [column, value] : design_.sums[j]) {
      if (const Index slot = slots_[column]; slot != kNone) use(slot, point_.shrink[j] * value * point_.roots[slot]);
    }
  }

  /// W_11 = diag(size shrink) - E Omega^-1 E'.
  void traceFirst() {
    const Index levels = design_.sizes.size();
    solvedFirst_.setZero(size_, levels);
    removed_.setZero(levels);
    for (Index j = 0; j < levels; ++j) {
      forEntries(j, [&](Index slot, double value) { solvedFirst_.col(j) += value * inverse_.col(slot); });
      forEntries(j, [&](Index slot, double value) { removed_[j] += value * solvedFirst_(slot, j); });
    }
    traces_[0] = (design_.sizes * point_.shrink - removed_).sum();
    squares_[0] = point_.firstScores.squaredNorm();
  }

  /// Among the terms in Omega, W = L^-1 (I - Omega^-1) L^-1.
  void traceActive() {
    for (Index k = 1; k < design_.terms(); ++k) {
      const Index levels = design_.levels(k);
      squares_[k] = point_.scores.middleRows(design_.offsets[k], levels).squaredNorm();
      if (point_.theta[k] == 0) continue;
      const Index start = slots_[design_.offsets[k]];
      traces_[k] = (1 - inverse_.diagonal().segment(start, levels).array()).sum() / point_.theta[k];
      blocks_.push_back({k, start, levels});
    }
  }

  /// For a term at zero, W_kk = A_kk - F' Omega^-1 F, where A = R' V1^-1 R and F = L A_.k.
  void traceZeros() {
    const Index room = design_.offsets.back() - random_;
    links_.resize(size_, room);
    solvedLinks_.resize(size_, room);
    for (Index k = 1; k < design_.terms(); ++k) {
      if (point_.theta[k] > 0) continue;
      const Index levels = design_.levels(k);
      const Index at = std::ssize(entering_);
      auto links = links_.middleCols(at, levels);
      auto solved = solvedLinks_.middleCols(at, levels);
      for (Index c = 0; c < levels; ++c) {
        for (Index a = 0; a < size_; ++a)
          links(a, c) = point_.roots[a] * cross_(point_.active[a], design_.offsets[k] + c);
      }
      solved = times(inverse_, links);
      traces_[k] = cross_.diagonal().segment(design_.offsets[k], levels).sum() - links.cwiseProduct(solved).sum();
      if (!isFree(k)) continue;
      blocks_.push_back({k, random_ + at, levels});
      for (Index c = 0; c < levels; ++c) entering_.push_back(design_.offsets[k] + c);
    }
  }

  void gatherScores() {
    scores_.resize(random_ + std::ssize(entering_), point_.scores.cols());
    for (const auto& [term, start, size] : blocks_)
      scores_.middleRows(start, size) = point_.scores.middleRows(design_.offsets[term], size);
  }

  /// Records |W_kl|^2 and s_k'W_kl s_l for the blocks k from `from` on, whose rows `w` holds.
  void record(const Matrix& w, const MatrixView& ownScores, size_t from, Index shift, Index l) {
    const Matrix weighted = times(w, ownScores);
    for (size_t b = from; b < blocks_.size(); ++b) {
      const auto [term, start, size] = blocks_[b];
      const Index row = start - blocks_[from].start;
      const Index k = shift + static_cast<Index>(b);
      norms_(k, l) = w.middleRows(row, size).squaredNorm();
      forms_(k, l) = weighted.middleRows(row, size).cwiseProduct(scores_.middleRows(start, size)).sum();
    }
  }

  void pairOthers(Index shift) {
    const Index entering = std::ssize(entering_);
    for (size_t b = 0; b < blocks_.size(); ++b) {
      const auto [term, start, size] = blocks_[b];
      Matrix w;
      if (start < random_) {
        const Index below = random_ - start;
        w.resize(below + entering, size);
        w.topRows(below) = -inverse_.block(start, start, below, size);
        w.diagonal().array() += 1;
        w.topRows(below).array().colwise() /= point_.roots.segment(start, below);
        w.bottomRows(entering) = solvedLinks_.block(start, 0, size, entering).transpose();
        w *= 1 / point_.roots[start];
      } else {
        const Index at = start - random_;
        w = transposeTimes(links_.middleCols(at, entering - at), solvedLinks_.middleCols(at, size));
        for (Index c = 0; c < size; ++c) {
          for (Index i = 0; i < w.rows(); ++i) w(i, c) = cross_(entering_[at + i], entering_[at + c]) - w(i, c);
        }
      }
      record(w, scores_.middleRows(start, size), b, shift, shift + static_cast<Index>(b));
    }
  }

  void pairFirst() {
    const Index levels = design_.sizes.size();
    const Index entering = std::ssize(entering_);
    const Matrix& scores = point_.firstScores;
    const Matrix solvedByRow = solvedLinks_.leftCols(entering).transpose();
    Indices rows(design_.columns(), kNone);
    for (Index i = 0; i < entering; ++i) rows[entering_[i]] = random_ + i;

    Matrix w = Matrix::Zero(random_ + entering, levels);
    w.topRows(random_) = solvedFirst_.topRows(random_).array().colwise() / point_.roots.head(random_);
    Matrix folded = Matrix::Zero(size_, size_);             // Omega^-1 E'E
    Matrix projected = Matrix::Zero(scores.cols(), size_);  // s_1'E
    const Matrix scoresByRow = scores.transpose();
    for (Index j = 0; j < levels; ++j) {
      forEntries(j, [&](Index slot, double value) {
        folded.col(slot) += value * solvedFirst_.col(j);
        projected.col(slot) += value * scoresByRow.col(j);
        if (entering > 0) w.col(j).tail(entering) -= value * solvedByRow.col(slot);
      });
      for (const auto& [column, value] : design_.sums[j]) {
        if (rows[column] != kNone) w(rows[column], j) += point_.shrink[j] * value;
      }
    }
    const Array diagonal = design_.sizes * point_.shrink;
    norms_(0, 0) = (diagonal * (diagonal - 2 * removed_)).sum() + folded.cwiseProduct(folded.transpose()).sum();
    forms_(0, 0) = (diagonal * scores.rowwise().squaredNorm().array()).sum() -
                   times(projected, inverse_).cwiseProduct(projected).sum();
    if (!blocks_.empty()) record(w, scores, 0, 1, 0);
  }

  const RemlDesign& design_;
  const RemlPoint& point_;
  const Matrix& cross_;
  Matrix inverse_;  ///< Omega^-1
  Index size_, random_;
  Indices slots_;  ///< Per column of R: its place in Omega.
  Vector traces_, squares_;

  Matrix solvedFirst_;  ///< Omega^-1 E'
  Array removed_;       ///< The diagonal of E Omega^-1 E'.
  std::vector<Block> blocks_;
  Indices entering_;            ///< The columns of the free terms that are at zero.
  Matrix links_, solvedLinks_;  ///< F and Omega^-1 F for those.
  Matrix scores_, norms_, forms_;
};

}  // namespace

RemlDerivatives differentiate(const RemlDesign& design, const RemlPoint& point) {
  return Differentiator(design, point).run();
}

}  // namespace dpca
