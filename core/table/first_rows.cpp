#include "core/table/first_rows.hpp"

#include <cmath>
#include <set>

#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"

namespace dpca {

bool startsNumeric(const Head& head, std::string_view file, Index j, TableColumn& column) {
  Index numbers = 0;
  Index words = 0;
  std::set<std::string> spellings;
  std::optional<Message> fault;
  for (const Row& row : head.body) {
    if (j >= std::ssize(row.cells) || std::isnan(parseNumber(row.cells[j]).value_or(0))) continue;
    if (looksNumeric(row.cells[j])) {
      ++numbers;
      continue;
    }
    spellings.insert(row.cells[j].starts_with('<') ? "<" : row.cells[j]);
    if (words++ == 0) {
      fault = say(Place{std::string(file), row.record.line, j + 1, column.heading}, "notANumber", row.cells[j]);
    }
  }
  const bool annotation = isAnnotationHeading(column.heading) || column.heading.empty() || j == 0;
  column.censored = numbers > 0 && spellings.size() == 1;
  const bool strict = annotation || (words > 0 && isDesignHeading(column.heading));
  if (strict ? numbers > 0 && words == 0 : numbers >= words || column.censored) return true;
  column.fault = std::make_shared<const Message>(
      fault ? *fault : say(Place{std::string(file), head.headerLine, j + 1, column.heading}, "noNumbers"));
  return false;
}

void takeSampleRows(Head& head, bool manyItems) {
  const auto numbersIn = [](const Row& row) {
    return std::count_if(row.cells.begin() + 1, row.cells.end(), looksNumeric);
  };
  const auto describes = [&](const Row& row) {
    if (row.cells.size() < head.header.size() || head.header.size() < 3) return false;
    if (isDesignHeading(row.cells[0]) || (manyItems && isTraitHeading(row.cells[0]))) return true;
    const auto isWord = [](const std::string& cell) {
      return !parseNumber(cell) && !looksNumeric(cell) && !cell.starts_with('<');
    };
    return numbersIn(row) == 0 &&
           2 * std::count_if(row.cells.begin() + 1, row.cells.end(), isWord) >= std::ssize(head.header);
  };
  const auto distinct = [&](const Names& cells) {
    return std::set(cells.begin() + 1, cells.begin() + std::ssize(head.header)).size() + 1 == head.header.size();
  };
  while (head.body.size() > 1 && numbersIn(head.body.back()) > 0 && describes(head.body[0])) {
    auto& [cells, record] = head.body[0];
    // The groups may stand above the names.
    if (!distinct(head.header) && distinct(cells) && numbersIn(head.body[0]) == 0) {
      cells.resize(head.header.size());
      std::swap(cells, head.header);
      std::swap(record.line, head.headerLine);
    }
    head.sampleRows.push_back({cells[0].empty() ? "label" : cells[0], cells});
    head.notes.push_back(say("sampleRow", record.line));
    head.body.erase(head.body.begin());
  }
}

RowSyntax chooseSyntax(const Head& head, Table& table, Decimal decimal) {
  DecimalEvidence evidence;
  std::optional<Message> doubt;
  // A column of whole numbers, such as lengths or batches, says nothing of how the others are written.
  std::vector<bool> marked(head.header.size());
  for (const Row& row : head.body) {
    for (size_t j = 1; j < std::min(row.cells.size(), marked.size()); ++j)
      marked[j] = marked[j] || row.cells[j].find_first_of(".,") != std::string::npos;
  }
  for (const Row& row : head.body) {
    for (size_t j = 1; j < std::min(row.cells.size(), head.header.size()); ++j) {
      if (!marked[j] || table.columns[j].slot == kNone || !evidence.add(row.cells[j])) continue;
      doubt = say(Place{table.file, row.record.line, static_cast<Index>(j) + 1, head.header[j]}, "decimalInDoubt",
                  row.cells[j]);
    }
  }
  const bool chosen = decimal != Decimal::automatic;
  char mark = evidence.mark(head.delimiter);
  if (chosen) mark = decimal == Decimal::point ? '.' : ',';
  if (mark == 0) {
    throw InputError(doubt.value());
  }
  // Thousands are accepted only in a file that starts with some, so that a stray "1,234" among
  // decimal points is reported, not read a thousand times too large.
  const auto isGrouped = [&](const std::string& cell) {
    return !parseNumber(cell, mark) && parseNumber(cell, mark, true);
  };
  Index groupedCells = 0;
  for (const Row& row : head.body) groupedCells += std::count_if(row.cells.begin() + 1, row.cells.end(), isGrouped);
  const bool grouped = chosen || groupedCells > 1;
  if (mark == ',' && (chosen || evidence.proven() != 0 || doubt)) table.notes.push_back(say("decimalCommas"));
  if (grouped && groupedCells > 0) table.notes.push_back(say("thousands"));
  return {head.delimiter, mark, grouped};
}

}  // namespace dpca
