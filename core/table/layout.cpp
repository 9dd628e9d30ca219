#include "core/table/layout.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/limits.hpp"
#include "core/table/match.hpp"
#include "core/table/proteomics.hpp"

namespace dpca {

Names cellsOf(const Table& table, Index column) {
  const TableColumn& source = table.columns[column];
  if (!source.text.empty()) return source.text;
  Names cells;
  for (const Matrix& block : *table.values) {
    for (const double value : block.col(source.slot)) cells.push_back(formatNumber(value));
  }
  return cells;
}

Names namesIn(const Table& table, Index column) {
  Names names = cellsOf(table, column);
  for (Index i = 0; i < table.rows(); ++i) requireUtf8(names[i], table.file, table.lines[i], column + 1);
  return names;
}

bool startsWithValues(const Table& table) {
  const TableColumn& first = table.columns[0];
  if (first.slot == kNone || first.heading.empty() || isNameHeading(first.heading)) return false;
  const auto fractional = [](const Matrix& block) {
    return ((block.col(0).array() - block.col(0).array().round()).abs() > 0).any();
  };
  // Positions in a spectrum come in order, and measurements do not.
  const auto top = table.values->front().col(0);
  if (top.size() > 10 && (std::ranges::is_sorted(top) || std::ranges::is_sorted(top, std::greater()))) return false;
  return std::ranges::any_of(*table.values, fractional) || contains(std::span(first.text).subspan(1), "0");
}

Index laterNames(const Table& table) {
  const Indices texts = where(std::ssize(table.columns), [&](Index j) {
    const TableColumn& column = table.columns[j];
    return j > 0 && column.slot == kNone && !isDesignHeading(column.heading) &&
           2 * std::ssize(std::set(column.text.begin(), column.text.end())) > table.rows();
  });
  const auto headed = std::ranges::find_if(
      texts, [&](Index j) { return hasWord(table.columns[j].heading, "id name gene symbol sample"); });
  if (headed != texts.end()) return *headed;
  return texts.empty() ? kNone : texts[0];
}

Index nameColumn(const Table& table) {
  if (table.format != Format::plain) return 0;
  if (isDesignHeading(table.columns[0].heading) && !isNameHeading(table.columns[0].heading)) {
    const auto named = std::ranges::find_if(table.columns, isSampleHeading, &TableColumn::heading);
    if (named != table.columns.end()) return named - table.columns.begin();
  }
  if (startsWithValues(table)) return laterNames(table);
  const std::string heading = squeeze(table.columns[0].heading);
  const bool numbered =
      (heading.empty() || isOneOf(heading, "x unnamed0 index no row 1 v1")) && isRowNumbers(table.columns[0].text);
  return numbered || isOneOf(heading, "chr chrom chromosome") ? std::max<Index>(0, laterNames(table)) : 0;
}

bool isAnnotation(const Table& table, Index column) {
  const TableColumn& source = table.columns[column];
  if (table.format != Format::plain) return column < table.textColumns;
  if (column == 0) return !startsWithValues(table);
  // Numbers under no heading are not passed over: joining reports them.
  return source.slot == kNone || describesItems(source.heading) ||
         (2 * source.words > table.rows() && !source.censored);
}

Candidates columnCandidates(const Table& table, bool withSheet) {
  Candidates found{.positions = proteomicsSamples(table)};
  if (found.positions.empty()) {
    found.positions = where(std::ssize(table.columns), [&](Index j) {
      const bool possible = table.format == Format::plain && !table.columns[j].heading.empty() &&
                            (j > 0 || table.columns[0].slot != kNone);
      return (withSheet && possible) || !isAnnotation(table, j);
    });
  }
  for (const Index j : found.positions) found.names.push_back(table.columns[j].heading);
  return found;
}

Candidates rowCandidates(const Table& table) {
  const Index named = nameColumn(table);
  Names names = named == kNone ? Names() : namesIn(table, named);
  for (Index i = std::ssize(names); i < table.rows(); ++i) names.push_back("row " + std::to_string(i + 1));
  const Indices rows = where(table.rows(), [&](Index i) { return !isSummaryRow(names[i]); });
  return {pick(names, rows), rows};
}

bool seemsSamplesInRows(const Table& table) {
  if (table.format != Format::plain || !table.sampleRows.empty() || isProteomics(table)) return false;
  const Index named = nameColumn(table);
  if (isItemHeading(table.columns[std::max<Index>(0, named)].heading)) return false;
  if (table.rows() <= limits::kSamples && named != kNone && isSampleHeading(table.columns[named].heading)) return true;
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    if (column.slot != kNone || !isDesignHeading(column.heading)) return false;
    return 2 * std::ssize(std::set(column.text.begin(), column.text.end())) <= table.rows();
  });
}

}  // namespace dpca
