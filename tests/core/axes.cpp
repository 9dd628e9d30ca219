#include "core/axes/accuracy.hpp"
#include "core/axes/saved.hpp"
#include "core/prepare/normalise.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {
namespace {

Axes fit(const Study& study, const AxesOptions& options) { return fitAxes(study, planAxes(study, options)); }

Matrix scoresOf(const Study& study, const Axes& axes) {
  return project(axes.frame, selectItems(study.values, axes.items)).scores;
}

const Column& groups() {
  static const Column column = factor("g", 4, 5);
  return column;
}

Matrix signal(Index items, Index seed = 1) {
  Random random(seed);
  return effectsOf(groups(), items, 1, random) + random.normals(items, 20);
}

}  // namespace

TEST_CASE("The paper's identities hold") {
  const Matrix values = signal(60);
  const Study study = studyOf(values, {groups()});
  const Axes axes = fit(study, {.group = "g", .reference = "L0"});
  const Matrix scores = scoresOf(study, axes);
  Matrix training(60, 4);
  Matrix positions(4, 3);
  for (Index g = 0; g < 4; ++g) {
    training.col(g) = values.middleCols(5 * g, 5).rowwise().mean() - values.leftCols(5).rowwise().mean();
    positions.row(g) = scores.middleRows(5 * g, 5).colwise().mean();
  }
  const Matrix& v = axes.frame.loadings;
  CHECK(gap(crossProduct(v), Matrix::Identity(3, 3)) < 1e-12);
  CHECK(positions.row(0).norm() < 1e-12);
  // The groups' unscaled scores are U D, so T = U D V' and Y_i = T'U.
  const Matrix ud = positions * std::sqrt(60.0);
  CHECK(gap(timesTranspose(v, ud), training) < 1e-10);
  CHECK(gap(ud.colwise().norm().transpose(), axes.singularValues) < 1e-10);
  CHECK(gap(times(training, ud.colwise().normalized()) / 2, itemScores(axes)) < 1e-10);
  CHECK_THAT(axes.share.sum(), WithinAbs(1, 1e-12));
}

TEST_CASE("Scaled scores do not grow with the number of items") {
  const Study once = studyOf(signal(50), {groups()});
  const Study thrice = studyOf(signal(50).replicate(3, 1), {groups()});
  CHECK(gap(scoresOf(once, fit(once, {.group = "g"})), scoresOf(thrice, fit(thrice, {.group = "g"}))) < 1e-10);
}

TEST_CASE("A held-out group shapes nothing") {
  Matrix changed = signal(50);
  changed.rightCols(5) = 100 * signal(50, 2).rightCols(5);
  const AxesOptions options{.group = "g", .holdOut = {"L3"}, .anova = 0.05, .unitVariance = true};
  CHECK(gap(fit(studyOf(signal(50), {groups()}), options).frame.loadings,
            fit(studyOf(changed, {groups()}), options).frame.loadings) == 0);
}

TEST_CASE("In noise, fitted scores separate and held-out scores do not") {
  Random random(3);
  const Study study = studyOf(random.normals(2000, 20), {groups()});
  const auto axes = std::make_shared<const Axes>(fit(study, {.group = "g"}));
  const auto explained = [](const Matrix& scores) {
    const Matrix centred = scores.rowwise() - scores.colwise().mean();
    double between = 0;
    for (Index g = 0; g < 4; ++g) between += 5 * centred.middleRows(5 * g, 5).colwise().mean().squaredNorm();
    return between / centred.squaredNorm();
  };
  CHECK(explained(scoresOf(study, *axes)) > 0.98);
  CHECK(explained(heldOutScores(study, axes, {}).finish().scores) < 0.5);
  CHECK(heldOutAccuracy(study, sampleSpace(study.values, false), axes->plan).finish().overlapping);
}

TEST_CASE("Real groups are told apart, with the ANOVA step, an adjustment and a correction") {
  const Study study = studyOf(signal(40), {groups(), factor("batch", 2, 1, 10)});
  const Cleaning cleaning{.correction = CorrectOptions{.batch = "batch", .keep = {"g"}}, .adjust = {"batch"}};
  const Plan plan = planAxes(study, {.group = "g", .anova = 0.05});
  CHECK(heldOutAccuracy(study, sampleSpace(study.values, false), plan, {.adjust = {"batch"}}).finish().accuracy > 0.9);
  const auto axes = std::make_shared<const Axes>(fitAxes(cleaned(study, plan, cleaning), plan));
  CHECK(heldOutScores(study, axes, cleaning).finish().scores.allFinite());
}

TEST_CASE("The robust decompositions give orthonormal axes") {
  const Study study = studyOf(signal(30), {groups()});
  for (const Decomposition decomposition : {Decomposition::l1, Decomposition::robpca}) {
    CHECK(gap(crossProduct(fit(study, {.decomposition = decomposition}).frame.loadings), Matrix::Identity(3, 3)) <
          1e-9);
  }
}

TEST_CASE("Counts that are projected onto their own axes return their scores") {
  const Matrix counts = (4 + 0.5 * signal(120).array()).exp().round();
  const Study raw = studyOf(counts, {groups()});
  const Prepared prepared = prepare(raw);
  REQUIRE(prepared.method == Preparation::counts);
  const auto axes = std::make_shared<const Axes>(fit(prepared.study, {.group = "g"}));
  const Projection fitted = project(axes->frame, prepared.study.values);
  const SavedAxes saved =
      saveAxes(prepared, *axes, findLandmarks(axes->plan, fitted, heldOutScores(prepared.study, axes, {}).finish()));
  checkAxes(saved);
  CHECK(gap(placeSamples(prepareForAxes(raw, saved, true), saved, {}).projection.scores, fitted.scores) < 1e-8);
}

TEST_CASE("Konishi's normalisation recovers simulated parameters") {
  Random random(7);
  const Vector intensities = 80 + (5 + 1.2 * random.normals(60'000, 1).array()).exp();
  const Lognormal found = fitLognormal(intensities).value();
  CHECK_THAT(found.gamma, WithinAbs(80, 8));
  CHECK_THAT(found.mu, WithinAbs(5, 0.06));
  CHECK_THAT(found.sigma, WithinAbs(1.2, 0.06));
  Matrix withLow = intensities;
  withLow(0) = 10;
  CHECK(std::isnan(toMatrix(lognormalScores(toBlocks(withLow), {"s"}))(0)));
}

}  // namespace dpca::test
