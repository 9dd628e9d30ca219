#include "core/design/term.hpp"

#include "core/base/summaries.hpp"

namespace dpca {

std::vector<const Column*> partsOf(const std::vector<Column>& columns, std::string_view term) {
  if (const Index whole = findColumn(columns, term); whole != kNone) return {&columns[whole]};
  // A heading may hold a colon itself, so the longest start that is one comes first.
  for (size_t at = term.rfind(':'); at != std::string_view::npos && at > 0; at = term.rfind(':', at - 1)) {
    const Index first = findColumn(columns, term.substr(0, at));
    if (first == kNone) continue;
    auto parts = partsOf(columns, term.substr(at + 1));
    if (!contains(parts, &columns[first])) parts.insert(parts.begin(), &columns[first]);
    return parts;
  }
  return {&columnNamed(columns, term)};
}

Column termColumn(const std::vector<Column>& columns, std::string_view term) {
  const auto parts = partsOf(columns, term);
  Column result = *parts[0];
  for (const Column* part : std::span(parts).subspan(1)) {
    std::map<std::pair<Index, Index>, Indices> cells;
    for (Index i = 0; i < std::ssize(result.codes); ++i) {
      if (result.codes[i] != kNone && part->codes[i] != kNone) cells[{result.codes[i], part->codes[i]}].push_back(i);
    }
    Column both{.name = result.name + ':' + part->name,
                .codes = Codes(result.codes.size(), kNone),
                .technical = result.technical || part->technical};
    for (const auto& [cell, samples] : cells) {
      for (const Index i : samples) both.codes[i] = std::ssize(both.levels);
      both.levels.push_back(result.levels[cell.first] + ':' + part->levels[cell.second]);
    }
    result = std::move(both);
  }
  return result;
}

Matrix regressors(const Column& column) {
  const Index n = std::ssize(column.codes);
  const bool slope = column.type == ColumnType::covariate;
  const Index width = slope ? 1 : std::max<Index>(0, std::ssize(column.levels) - 1);
  const bool gaps = knownValues(column) < n;
  Matrix result = Matrix::Zero(n, width + (gaps ? 1 : 0));
  if (slope) {
    Matrix values = column.numbers.transpose();
    standardiseRows(values, true);
    result.col(0) = values.transpose();
  }
  for (Index i = 0; i < n; ++i) {
    const Index code = column.codes[i];
    if (code == kNone) {
      result(i, width) = 1;
    } else if (!slope && code < width) {
      result(i, code) = 1;
    } else if (!slope) {
      result.row(i).head(width).setConstant(-1);
    }
  }
  return result;
}

Matrix crossingRegressors(const std::vector<const Column*>& parts) {
  Matrix all(std::ssize(parts[0]->codes), 0);
  for (const Column* part : parts) {
    const Matrix own = regressors(*part);
    const Index before = all.cols();
    all.conservativeResize(Eigen::NoChange, before + (before + 1) * own.cols());
    all.middleCols(before, own.cols()) = own;
    for (Index c = 0; c < own.cols(); ++c)
      all.middleCols(before + own.cols() + c * before, before) = own.col(c).asDiagonal() * all.leftCols(before);
  }
  return all;
}

}  // namespace dpca
