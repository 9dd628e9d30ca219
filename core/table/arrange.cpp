#include "core/table/arrange.hpp"

#include <set>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/items.hpp"
#include "core/table/limits.hpp"
#include "core/table/match.hpp"
#include "core/table/proteomics.hpp"

namespace dpca {
namespace {

Blocks storedRows(const Table& table) {
  Blocks data{.samples = table.slots, .read = [stored = table.values](Index k) { return (*stored)[k]; }};
  for (const Matrix& block : *table.values) data.starts.push_back(data.items() + block.rows());
  return data;
}

/// The chosen slots as items, read across the stored rows.
Blocks storedColumns(const Table& table, const Indices& slots) {
  const Indices starts = blockStarts(std::ssize(slots), table.rows());
  return {table.rows(), starts, [stored = table.values, slots, starts, rows = table.rows()](Index k) {
            Matrix values(starts[k + 1] - starts[k], rows);
            Index first = 0;
            for (const Matrix& block : *stored) {
              for (Index i = 0; i < values.rows(); ++i)
                values.row(i).segment(first, block.rows()) = block.col(slots[starts[k] + i]);
              first += block.rows();
            }
            return values;
          }};
}

Names cellsOf(const Table& table, Index column) {
  const TableColumn& source = table.columns[column];
  if (!source.text.empty()) return source.text;
  Names cells;
  for (const Matrix& block : *table.values) {
    for (const double value : block.col(source.slot)) cells.push_back(formatNumber(value));
  }
  return cells;
}

/// Whether the first column holds measurements, and so not the rows' names.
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

/// The first column of text that is not the table's first, preferring one that is headed as names are.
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

/// The column of names, or kNone: the first, unless that holds values, chromosomes, or the row numbers of R or pandas.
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

/// The chosen columns' slots. Throws the earliest fault among them.
Indices slotsOf(const Table& table, const Indices& columns, Names& notes) {
  const TableColumn* faulty = nullptr;
  Indices slots;
  Index infinite = 0;
  for (const Index j : columns) {
    const TableColumn& column = table.columns[j];
    if (!column.fault.empty() && (faulty == nullptr || column.faultLine < faulty->faultLine)) faulty = &column;
    slots.push_back(column.slot);
    infinite += column.infinite;
  }
  if (faulty != nullptr) throw InputError(faulty->fault);
  if (infinite > 0) notes.push_back(counted(infinite, "infinite value") + " taken as missing.");
  return slots;
}

Names namesIn(const Table& table, Index column) {
  Names names = cellsOf(table, column);
  for (Index i = 0; i < table.rows(); ++i)
    requireUtf8(names[i], [&] { return place(table.file, table.lines[i], column + 1); });
  return names;
}

}  // namespace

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

Arranged arrangeColumns(const Table& table, const Indices& samples) {
  Arranged result;
  result.origin.proteomics = isProteomics(table);
  result.values = selectSamples(storedRows(table), slotsOf(table, samples, result.notes));
  for (const SampleRow& row : table.sampleRows) result.design.push_back({row.name, pick(row.cells, samples)});

  const Index named = samples[0] == 0 ? laterNames(table) : std::max<Index>(0, nameColumn(table));
  Names names = named == kNone ? Names(table.rows()) : namesIn(table, named);
  const Indices rows = rowsToKeep(table, names, result.notes);
  result.values = selectItems(result.values, rows);
  result.items = nameItems(pick(names, rows), result.notes);

  Names headings;
  for (Index j = 0; j < std::ssize(table.columns); ++j) {
    const TableColumn& column = table.columns[j];
    if (j == named || std::ranges::binary_search(samples, j) || !isAnnotation(table, j) || column.heading.empty())
      continue;
    headings.push_back(column.heading);
    result.origin.probeLevel |= hasWord(column.heading, "probe probeid") &&
                                3 * std::ssize(std::set(names.begin(), names.end())) <= table.rows();
    if (column.words == 0 && (column.slot == kNone || hasWord(column.heading, "id entrez entrezid entrezgeneid"))) {
      result.items.annotations.push_back({column.heading, pick(cellsOf(table, j), rows)});
    }
  }
  if (!headings.empty())
    result.notes.push_back("These columns describe the items and are not samples: " + listed(headings) + ".");
  return result;
}

Arranged arrangeRows(const Table& table, const Indices& samples) {
  Arranged result{.origin = {.samplesInRows = true}, .notes = {"The samples are in rows."}};
  Indices measured;
  Names names;
  const Index named = nameColumn(table);
  if (const Index summaries = table.rows() - std::ssize(rowCandidates(table).names); summaries > 0)
    result.notes.push_back("Left out " + counted(summaries, "row") + " of totals or means.");
  for (Index j = startsWithValues(table) || isDesignHeading(table.columns[0].heading) ? 0 : 1;
       j < std::ssize(table.columns); ++j) {
    const TableColumn& column = table.columns[j];
    if (j == named) continue;
    const bool trait =
        table.columns.size() > kFewItems && (isTraitHeading(column.heading) || isSummaryRow(column.heading));
    if (column.slot != kNone && !isDesignHeading(column.heading) && !trait) {
      measured.push_back(j);
      names.push_back(column.heading);
    } else if (!column.heading.empty()) {
      if (column.slot != kNone && column.words > 0) throw InputError(column.fault);
      result.design.push_back(
          {column.heading, pick(column.slot == kNone ? namesIn(table, j) : cellsOf(table, j), samples)});
    }
  }
  if (measured.empty())
    throw InputError(place(table.file, table.headerLine) + "no column holds measurements. Is this the sample sheet?");
  result.values = selectSamples(storedColumns(table, slotsOf(table, measured, result.notes)), samples);
  result.items = nameItems(std::move(names), result.notes);
  Names headings;
  for (const TextColumn& column : result.design) headings.push_back(column.name);
  if (!headings.empty())
    result.notes.push_back("These columns describe the samples and are not measurements: " + listed(headings) + ".");
  return result;
}

}  // namespace dpca
