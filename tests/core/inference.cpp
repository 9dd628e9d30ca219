#include <Eigen/QR>

#include "core/base/distributions.hpp"
#include "core/base/linear_model.hpp"
#include "core/base/spectrum.hpp"
#include "core/design/term.hpp"
#include "core/inference/rotation.hpp"
#include "core/inference/term_test.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {
namespace {

TermTest tested(const Study& study, const Comparison& comparison) {
  return testTerm(study, sampleSpace(study.values, false), comparison);
}

}  // namespace

TEST_CASE("With gaps, weights and blocks, a linear model agrees with a QR decomposition") {
  Random random(1);
  const Column blocks = factor("b", 4, 3);
  const Vector weights = random.normals(12, 1).array().abs() + 0.5;
  const Matrix columns = random.normals(12, 2);
  Matrix values = random.normals(1, 12);
  // One block is lost whole.
  for (const Index j : {0, 1, 2, 7}) values(0, j) = kMissing;
  const Indices seen{3, 4, 5, 6, 8, 9, 10, 11};
  Matrix design = Matrix::Zero(12, 5);
  for (const Index j : seen) design(j, blocks.codes[j] - 1) = 1;
  design.rightCols(2) = columns;
  const Matrix weighted = (weights.asDiagonal() * design)(seen, Eigen::placeholders::all);
  const Vector response = weights.cwiseProduct(values.transpose())(seen);
  const Vector expected = weighted.householderQr().solve(response);

  LinearModel model(blocks.codes, weights);
  CHECK(model.add(columns) == 2);
  CHECK(model.add(regressors(blocks)) == 0);
  const LinearModel::Split split = model.split(values * weights.asDiagonal(), 1);
  const double left = (response - weighted * expected).squaredNorm();
  const Matrix fewer = weighted.leftCols(4);
  CHECK_THAT(split.left[0], WithinAbs(left, 1e-10));
  CHECK_THAT(split.explained[0],
             WithinAbs((response - fewer * fewer.householderQr().solve(response)).squaredNorm() - left, 1e-10));
  CHECK(split.df[0] == 3);
  const LinearModel::Fit fit = model.fit(values);
  CHECK(fit.df[0] == 3);
  CHECK(gap(model.coefficients(fit).leftCols(2).transpose(), expected.tail(2)) < 1e-10);
  CHECK(gap(values(0, seen).transpose(), response - weighted * expected) < 1e-10);
}

TEST_CASE("For one item, the rotation test is the F test") {
  for (const auto& [dimensions, directions] : {std::pair<Index, Index>{10, 1}, {60, 1}, {12, 3}, {400, 4}}) {
    const auto df = static_cast<double>(dimensions - directions);
    const auto q = static_cast<double>(directions);
    Matrix item = Matrix::Zero(1, dimensions);
    item(0, 0) = std::sqrt(criticalF(0.03, q, df) * q);
    item(0, dimensions - 1) = std::sqrt(df);
    CHECK_THAT(rotationP(item, Matrix::Identity(dimensions, directions), dimensions, 1), WithinAbs(0.03, 0.008));
  }
}

TEST_CASE("The leading eigenvalues are those of the whole spectrum") {
  Random random(2);
  const Matrix cross = crossProduct(random.normals(200, 150));
  const Leading found = leadingEigen([&](const Vector& x) -> Vector { return cross * x; }, 150, 2);
  CHECK(gap(found.values, Spectrum(cross).values().head(2)) < 1e-8);
  CHECK(gap(times(cross, found.vectors), found.vectors * found.values.asDiagonal()) < 1e-5);
}

TEST_CASE("A term is found, or is said to be beyond testing") {
  Random random(3);
  const Column groups = factor("g", 4, 5);
  const Study study = studyOf(effectsOf(groups, 40, 1, random) + random.normals(40, 20),
                              {groups, factor("each", 20, 1), factor("twin", 4, 5), factor("half", 2, 10)});
  CHECK(tested(study, {.term = "g"}).p < 0.001);
  CHECK(tested(study, {.term = "each"}).verdict == Verdict::untestable);
  CHECK(tested(study, {.term = "g", .unit = "twin"}).verdict == Verdict::untestable);
  CHECK(tested(study, {.term = "g", .adjust = {"twin"}}).confoundedWith == Names{"twin"});
  CHECK(tested(study, {.term = "g", .adjust = {"half"}}).hiddenBy == Names{"half"});
}

TEST_CASE("Holm's correction steps down, and passes over what was not tested") {
  const auto tests = correctedForMany({{.p = 0.04}, {.p = 0.01}, {}, {.p = 0.03}});
  CHECK(gap(Vector{{tests[0].p, tests[1].p, tests[2].p, tests[3].p}}, Vector{{0.06, 0.03, kMissing, 0.06}}) < 1e-15);
  CHECK(tests[0].verdict == Verdict::notShown);
}

}  // namespace dpca::test
