#include "core/inference/term_test.hpp"

#include "core/base/linalg.hpp"
#include "core/base/summaries.hpp"
#include "core/design/strata.hpp"
#include "core/design/term.hpp"
#include "core/inference/stratum_test.hpp"

namespace dpca {
namespace {

constexpr double kLevel = 0.05;
/// Up to this many observations, each test scales the items by its own residuals, for power. Larger
/// studies have power to spare, and share one cross-product.
constexpr Index kMostScaled = 100;

Verdict verdictAt(double p) { return p < kLevel ? Verdict::separate : Verdict::notShown; }

Matrix cellMeans(const Matrix& values, const std::vector<Indices>& cells) {
  Matrix means(values.rows(), std::ssize(cells));
  for (Index c = 0; c < means.cols(); ++c) {
    if (cells[c].size() == 1) {
      means.col(c) = values.col(cells[c][0]);
    } else {
      means.col(c) = rowMeans(values, cells[c]);
    }
  }
  return means;
}

/// The stratum's two models, and the columns that take degrees of freedom from the term.
struct Built {
  Hypothesis hypothesis;
  NestedModels models;
  Names takers;
};

Built build(const std::vector<Column>& columns, const Comparison& comparison, const Stratified& layout,
            const Stratum& stratum) {
  Built built{{stratum.blocks, Matrix(std::ssize(stratum.cells), 0), stratum.averaged(layout.regressors)},
              NestedModels(stratum, layout.regressors)};
  for (const std::string& name : comparison.adjust) {
    if (name == comparison.unit) continue;
    const Matrix more = stratum.averaged(regressors(columnNamed(columns, name)));
    NestedModels next = built.models.with(more);
    if (next.termDf() < built.models.termDf()) built.takers.push_back(name);
    built.models = std::move(next);
    appendColumns(built.hypothesis.null, more);
  }
  return built;
}

Evidence evidenceIn(const Study& study, const SampleSpace& space, const Stratum& stratum, const Hypothesis& hypothesis,
                    const TestOptions& options) {
  const Index count = std::ssize(stratum.cells);
  const Blocks data = mapBlocks(study.values, count, [&](Matrix& values, Index) {
    if (study.unitVariance)
      values.array().colwise() /= rowMoments(values, range(values.cols())).variance().sqrt().eval();
    values = cellMeans(values, stratum.cells);
  });
  const bool shares = !options.byItem || (count > kMostScaled && !space.gaps);
  return testStratum(data, shares ? cellMeans(space.factor, stratum.cells) : Matrix(), options.byItem, hypothesis,
                     options.seed);
}

}  // namespace

TermTest testTerm(const Study& study, const SampleSpace& space, const Comparison& comparison,
                  const TestOptions& options) {
  const Stratified layout = stratify(study.columns, comparison);
  TermTest result{.tested = std::ssize(layout.samples), .untested = layout.untested, .lacking = layout.lacking};
  Evidence best;
  double tests = 0;
  bool termRemains = false;
  Names takers;
  for (const Stratum& stratum : layout.strata) {
    const Built built = build(study.columns, comparison, layout, stratum);
    for (const std::string& name : built.takers) {
      if (!contains(takers, name)) takers.push_back(name);
    }
    termRemains |= built.models.termDf() > 0;
    if (built.models.termDf() == 0 || built.models.residualDf() == 0) continue;
    const Evidence evidence = evidenceIn(study, space, stratum, built.hypothesis, options);
    best = {std::min(best.broad, evidence.broad), std::min(best.few, evidence.few)};
    tests += options.byItem ? 2 : 1;
  }
  if (!termRemains && !takers.empty()) {
    result.verdict = Verdict::confounded;
    result.confoundedWith = takers;
  }
  if (tests == 0) return result;
  result.hiddenBy = takers;
  result.p = std::clamp(tests * std::min(best.broad, best.few), std::numeric_limits<double>::min(), 1.0);
  result.verdict = verdictAt(result.p);
  result.fewItems = result.verdict == Verdict::separate && best.broad >= kLevel;
  return result;
}

std::vector<TermTest> correctedForMany(std::vector<TermTest> tests) {
  Indices order = where(std::ssize(tests), [&](Index k) { return !std::isnan(tests[k].p); });
  std::ranges::sort(order, {}, [&](Index k) { return tests[k].p; });
  double largest = 0;
  for (size_t rank = 0; rank < order.size(); ++rank) {
    TermTest& test = tests[order[rank]];
    test.p = largest = std::clamp(static_cast<double>(order.size() - rank) * test.p, largest, 1.0);
    test.verdict = verdictAt(test.p);
  }
  return tests;
}

}  // namespace dpca
