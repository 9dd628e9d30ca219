#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/linalg.hpp"
#include "core/base/random.hpp"
#include "core/table/study.hpp"

namespace dpca::test {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

/// Levels "L0", "L1" and so on, each `each` times in a row, the whole `times` over.
inline Column factor(const std::string& name, Index levels, Index each, Index times = 1) {
  Names cells;
  for (Index i = 0; i < levels * each * times; ++i) cells.push_back("L" + std::to_string(i / each % levels));
  Messages notes;
  Column column = makeColumn(name, cells, notes);
  column.type = ColumnType::factor;
  return column;
}

inline Column columnOf(const std::string& name, const Names& cells) {
  Messages notes;
  return makeColumn(name, cells, notes);
}

inline Study studyOf(const Matrix& values, std::vector<Column> columns) {
  Items items;
  Study study{.values = toBlocks(values), .columns = std::move(columns)};
  for (Index i = 0; i < values.rows(); ++i) items.names.push_back("g" + std::to_string(i));
  for (Index j = 0; j < values.cols(); ++j) study.samples.push_back("s" + std::to_string(j));
  study.items = std::make_shared<const Items>(std::move(items));
  return study;
}

/// items x samples: a normal effect of each level on each item.
inline Matrix effectsOf(const Column& column, Index items, double sd, Random& random) {
  const Matrix effects = sd * random.normals(items, std::ssize(column.levels));
  return effects(Eigen::placeholders::all, column.codes);
}

/// The largest difference. A missing value equals only another.
inline double gap(const Matrix& a, const Matrix& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return kInfinity;
  double largest = 0;
  for (Index i = 0; i < a.size(); ++i) {
    if (std::isnan(a(i)) != std::isnan(b(i))) return kInfinity;
    largest = std::fmax(largest, std::abs(a(i) - b(i)));
  }
  return largest;
}

}  // namespace dpca::test
