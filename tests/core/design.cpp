#include "core/design/confounding.hpp"
#include "core/design/model.hpp"
#include "core/design/resample.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {

TEST_CASE("Terms that cannot be estimated are dropped, with the reason") {
  const std::vector columns{factor("A", 2, 6), factor("B", 4, 3), factor("C", 3, 1, 4), factor("D", 1, 12)};
  const Model model = buildModel(columns, 12, {.factors = {"A", "B", "C", "D"}});
  CHECK(model.shareNames() == Names{"A", "B", "C", "A:C", "residual"});
  const auto reason = [&](const std::string& term) {
    return std::ranges::find(model.dropped, term, &Dropped::term)->reason.text;
  };
  CHECK_THAT(reason("D"), ContainsSubstring("constant"));
  CHECK_THAT(reason("A:B"), ContainsSubstring("nested"));
  CHECK_THAT(reason("B:C"), ContainsSubstring("one sample per cell"));
}

TEST_CASE("Inseparable factors become one term") {
  const std::vector columns{factor("A", 2, 6), factor("B", 2, 6), factor("C", 3, 1, 4)};
  CHECK(buildModel(columns, 12, {.factors = {"A", "B", "C"}}).shareNames() ==
        Names{"A = B", "C", "(A = B):C", "residual"});
  CHECK(buildModel(columns, 12, {.factors = {"A", "C"}, .without = {"C:A"}}).shareNames() ==
        Names{"A", "C", "residual"});
}

TEST_CASE("Each pair of columns gets its verdict") {
  const Column a = factor("A", 2, 6);
  const auto relate = [&](const Column& other) { return relateColumns({a, other}).at(0); };
  CHECK(relate(factor("B", 3, 1, 4)).relation == Relation::balanced);
  CHECK(relate(factor("B", 2, 6)).relation == Relation::inseparable);
  CHECK(relate(factor("B", 4, 3)).relation == Relation::nested);
  CHECK(relate(factor("B", 4, 3)).first == "B");
  // 5:1 against 1:5 has phi = (25 - 1) / 36.
  const ColumnPair skewed = relate(columnOf("B", {"x", "x", "x", "x", "x", "y", "x", "y", "y", "y", "y", "y"}));
  CHECK(skewed.relation == Relation::unbalanced);
  CHECK_THAT(skewed.association, WithinAbs(2.0 / 3, 1e-12));
}

TEST_CASE("Every fold holds out as many of each group, and every sample is in one") {
  Codes groups(23, 0);
  groups.insert(groups.end(), 3, 1);
  const auto units = unitsOf(range(26), groups, {});
  Indices times(26);
  for (const Indices& fold : balancedFolds(units, groups, 2)) {
    const Indices samples = samplesOf(units, fold);
    CHECK(pick(groups, samples) == Codes{0, 0, 0, 1});
    for (const Index i : samples) ++times[i];
  }
  CHECK(std::ranges::min(times) == 1);
}

TEST_CASE("Shuffles keep samples in their batch") {
  const Codes batches = factor("b", 2, 8).codes;
  Random random(1);
  Indices source = shuffleWithin(range(16), batches, random);
  CHECK(pick(batches, source) == batches);
  CHECK(source != range(16));
  std::ranges::sort(source);
  CHECK(source == range(16));
}

TEST_CASE("Dates are batches where they repeat, and a trend where they do not") {
  CHECK(columnOf("run", {"2024-01-05", "2024-01-05", "2024-01-05", "2024-03-01", "2024-03-01", "2024-03-01"}).type ==
        ColumnType::factor);
  const Column days = columnOf("taken", {"2023-01-01", "2024-01-01", "2023-07-02", "2023-02-01"});
  CHECK(days.type == ColumnType::covariate);
  CHECK_THAT(days.numbers[1] - days.numbers[0], WithinAbs(1, 0.01));
}

}  // namespace dpca::test
