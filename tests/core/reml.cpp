#include "core/variance/reml.hpp"

#include "core/variance/pvca.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {
namespace {

/// The sum of squares of a grouping's means about the grand mean.
double between(const Vector& y, const Codes& codes) {
  double squares = 0;
  for (const Indices& level : members(codes, levelCount(codes)))
    squares += static_cast<double>(level.size()) * std::pow(y(level).mean() - y.mean(), 2);
  return squares;
}

RemlFit fit(const std::vector<Column>& columns, const Vector& y, const RemlOptions& options = {.thorough = false}) {
  Names names;
  for (const Column& column : columns) names.push_back(column.name);
  return fitReml(remlDesign(buildModel(columns, y.size(), {.factors = names})), y, options);
}

Vector shares(const Vector& variances) { return variances / variances.sum(); }

}  // namespace

TEST_CASE("A balanced one-way design gives the ANOVA estimates, at any ratio") {
  const Column a = factor("A", 6, 4);
  for (const double sd : {1.0, 30.0, 3000.0}) {
    Random random(1);
    const Vector y = (effectsOf(a, 1, sd, random) + random.normals(1, 24)).transpose();
    const double within = (between(y, range(24)) - between(y, a.codes)) / 18;
    const Vector expected = shares(Vector{{(between(y, a.codes) / 5 - within) / 4, within}});
    const RemlFit found = fit({a}, y);
    CHECK_THAT(found.shares[1], WithinRel(expected[1], 1e-6));
    CHECK(found.converged);
    CHECK(found.evaluations <= 10);
  }
}

TEST_CASE("A balanced two-way design with interaction gives the ANOVA estimates") {
  const Column a = factor("A", 5, 12);
  const Column b = factor("B", 4, 3, 5);
  const Column cells = factor("AB", 20, 3);
  Random random(2);
  const Vector y = (effectsOf(a, 1, 3, random) + effectsOf(b, 1, 3, random) + effectsOf(cells, 1, 1, random) +
                    0.5 * random.normals(1, 60))
                       .transpose();
  const double error = (between(y, range(60)) - between(y, cells.codes)) / 40;
  const double both = (between(y, cells.codes) - between(y, a.codes) - between(y, b.codes)) / 12;
  const Vector expected{
      {(between(y, a.codes) / 4 - both) / 12, (between(y, b.codes) / 3 - both) / 15, (both - error) / 3, error}};
  REQUIRE(expected.minCoeff() > 0);
  const RemlFit found = fit({a, b}, y);
  CHECK(gap(found.shares, shares(expected)) < 1e-7);
  CHECK(found.evaluations <= 10);
}

TEST_CASE("A variance whose ANOVA estimate is negative is exactly zero") {
  CHECK(fit({factor("A", 3, 2)}, Vector{{1, 5, 2, 4.5, 0, 6}}).shares[0] == 0);
}

TEST_CASE("With no residual, the terms share the variance as their effects do") {
  const Column a = factor("A", 3, 4);
  const Column b = factor("B", 4, 1, 3);
  const Vector y = Vector{{0, 2, 4}}(a.codes) + Vector{{0, 0, 3, 3}}(b.codes);
  // The variances of those effects are 4 and 3.
  CHECK(gap(fit({a, b}, y, {}).shares, Vector{{4.0 / 7, 3.0 / 7, 0}}) < 1e-4);
}

TEST_CASE("A fit that runs out of steps says so") {
  Random random(3);
  const Column a = columnOf("A", {"a", "a", "a", "a", "a", "b", "b", "c", "c", "c", "d"});
  const Vector y = (effectsOf(a, 1, 3, random) + random.normals(1, 11)).transpose();
  CHECK_FALSE(fit({a}, y, {.thorough = false, .mostSteps = 1}).converged);
  CHECK(fit({a}, y).converged);
}

TEST_CASE("The derivatives are those of the criterion, at zero and above it") {
  Random random(4);
  std::vector<Codes> terms;
  Matrix responses = random.normals(40, 3);
  for (const Index levels : {9, 4, 3}) {
    Codes& codes = terms.emplace_back();
    for (Index i = 0; i < 40; ++i) codes.push_back(i < levels ? i : random.below(levels));
    responses += 2 * random.normals(levels, 3)(codes, Eigen::placeholders::all);
  }
  const RemlDesign design(terms, fixedEffects(random.normals(40, 1)));
  const RemlResponses data(design, responses);
  for (const Vector& theta : {Vector{{0.5, 0.2, 1}}, Vector{{0, 0.3, 0}}, Vector{{0.4, 0, 0}}}) {
    const RemlPoint point = evaluate(design, data, theta, 0);
    const RemlDerivatives derivatives = differentiate(design, point);
    REQUIRE(derivatives.free.size() == 3);
    const Indices order = orderBy(3, [&](Index i) { return derivatives.free[i]; });
    for (Index k = 0; k < 3; ++k) {
      const RemlPoint moved = evaluate(design, data, theta + 1e-6 * Vector::Unit(3, k), 0);
      const RemlDerivatives there = differentiate(design, moved);
      const Vector change =
          there.gradient(orderBy(3, [&](Index i) { return there.free[i]; })) - derivatives.gradient(order);
      CHECK_THAT((moved.value - point.value) / 1e-6, WithinRel(derivatives.gradient[order[k]], 1e-3));
      CHECK(gap(change / 1e-6, derivatives.hessian(order, order[k])) < 1e-3 * derivatives.hessian.norm());
    }
  }
}

TEST_CASE("The whole-matrix fit recovers simulated shares within a point") {
  const Column batch = factor("batch", 4, 6);
  const Column tissue = factor("tissue", 3, 1, 8);
  Random random(5);
  const Matrix values = effectsOf(batch, 8000, std::sqrt(0.15), random) +
                        effectsOf(tissue, 8000, std::sqrt(0.25), random) + std::sqrt(0.6) * random.normals(8000, 24);
  const Model model = buildModel({batch, tissue}, 24, {.factors = {"batch", "tissue"}});
  // Of 23 degrees of freedom, batches of six spread the samples by 18, and tissues of eight by 16.
  const Vector variances{{0.15 * 18 / 23, 0.25 * 16 / 23, 0, 0.6}};
  const Blocks data = toBlocks(values);
  CHECK(gap(wholeMatrix(responsesOf(data, sampleSpace(data, false)), model).shares, variances / variances.sum()) <
        0.01);
}

TEST_CASE("With more samples than items, no sample-by-sample matrix is formed") {
  Random random(6);
  const SampleSpace space = sampleSpace(toBlocks(random.normals(5, 400)), false);
  CHECK(space.cross.size() == 0);
  CHECK(space.factor.rows() == 5);
}

}  // namespace dpca::test
