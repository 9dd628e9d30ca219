#include "core/base/parallel.hpp"
#include "core/base/spectrum.hpp"
#include "core/base/summaries.hpp"
#include "core/base/text.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {

TEST_CASE("Eigenvectors are orthonormal and have their values, even where those repeat") {
  Random random(1);
  const Matrix basis = orthonormalise(random.normals(40, 40));
  Vector values = Vector::LinSpaced(40, 40, 1);
  values.segment(2, 6).setConstant(38);
  values.tail(5).setZero();
  const Matrix square = timesTranspose(basis * values.asDiagonal(), basis);
  const Spectrum spectrum(square);
  const Matrix vectors = spectrum.vectors(40);
  CHECK(gap(spectrum.values(), values) < 1e-11);
  CHECK(spectrum.rank(1e-10) == 35);
  CHECK(gap(crossProduct(vectors), Matrix::Identity(40, 40)) < 1e-10);
  CHECK(gap(times(square, vectors), vectors * values.asDiagonal()) < 1e-9);
}

TEST_CASE("The singular value decomposition rebuilds a tall and a wide matrix") {
  Random random(2);
  for (const Matrix& values : {random.normals(300, 5), random.normals(5, 300)}) {
    const Svd svd(toBlocks(values));
    CHECK(gap(timesTranspose(svd.left(5) * svd.squares().cwiseSqrt().asDiagonal(), svd.right(5)), values) < 1e-10);
  }
}

TEST_CASE("A factorised matrix is inverted, below and above the blocked size") {
  Random random(3);
  for (const Index size : {1, 7, 75}) {
    const Matrix square = crossProduct(random.normals(2 * size, size));
    Matrix lower = square;
    REQUIRE(factorise(lower));
    CHECK(gap(times(square, invertFactorised(lower)), Matrix::Identity(size, size)) < 1e-10);
  }
}

TEST_CASE("Threads change neither a sum's bits nor which error is thrown") {
  Random random(4);
  const Blocks data = toBlocks(random.normals(3000, 6));
  const Matrix alone = crossProduct(data);
  setThreadCount(4);
  CHECK(gap(crossProduct(data), alone) == 0);
  const auto failFromTen = [](Index i) {
    if (i >= 10) throw std::runtime_error(std::to_string(i));
  };
  CHECK_THROWS_WITH(parallelFor(100, failFromTen), "10");
  setThreadCount(1);
}

TEST_CASE("An observer can interrupt a loop") {
  Index done = 0;
  setObserver([&](double) { return done == 3; });
  CHECK_THROWS_AS(parallelFor(10, [&](Index) { ++done; }), Interrupted);
  setObserver(nullptr);
  CHECK(done == 3);
}

TEST_CASE("Summaries pass over missing values") {
  const Vector values{{9, kMissing, 1, 2, 100, 3}};
  CHECK(median(values) == 3);
  CHECK_THAT(trimmedMean(values), WithinRel(14.0 / 3));
  CHECK(gap(ranks(Vector{{5, 1, 5, 7}}), Vector{{2.5, 1, 2.5, 4}}) == 0);
  CHECK(rowMoments(Matrix{{0.1, kMissing, 0.1, 0.1}}, range(4)).squares[0] == 0);
}

TEST_CASE("Runs of digits sort as numbers") {
  CHECK(naturalLess("2 h", "10 h"));
  CHECK(naturalLess("0.25 uM", "0.5 uM"));
  CHECK_FALSE(naturalLess("day 10", "day 9"));
}

}  // namespace dpca::test
