#include "core/table/arrange.hpp"

#include <set>

#include "core/base/numbers.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/items.hpp"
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

/// The column of names: the first, unless that only numbers the rows, as R and pandas write it.
Index nameColumn(const Table& table) {
  const bool numbered =
      table.columns[0].heading.empty() && table.columns[1].slot == kNone && isRowNumbers(table.columns[0].text);
  return numbered ? 1 : 0;
}

/// Whether the first column holds measurements, so that the rows have no names.
bool lacksNames(const Table& table) {
  const TableColumn& first = table.columns[0];
  if (first.slot == kNone || first.heading.empty() || isAnnotationHeading(first.heading) ||
      hasWord(first.heading, "id feature item"))
    return false;
  return std::ranges::any_of(*table.values, [](const Matrix& block) {
    return ((block.col(0).array() - block.col(0).array().round()).abs() > 0).any();
  });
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
  const Names& names = table.columns[column].text;
  for (Index i = 0; i < table.rows(); ++i)
    requireUtf8(names[i], [&] { return place(table.file, table.lines[i], column + 1); });
  return names;
}

}  // namespace

bool isAnnotation(const Table& table, Index column) {
  const TableColumn& source = table.columns[column];
  if (table.format != Format::plain) return column < table.textColumns;
  if (column == 0) return !lacksNames(table);
  // Numbers under no heading are not passed over: joining reports them.
  return source.slot == kNone || isAnnotationHeading(source.heading) || 2 * source.words > table.rows();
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
  Candidates found{.positions = range(table.rows())};
  if (!lacksNames(table)) found.names = namesIn(table, nameColumn(table));
  for (Index i = std::ssize(found.names); i < table.rows(); ++i) found.names.push_back("row " + std::to_string(i + 1));
  return found;
}

bool seemsSamplesInRows(const Table& table) {
  if (table.format != Format::plain || !table.sampleRows.empty() || isProteomics(table)) return false;
  if (table.rows() <= 20'000 && isSampleHeading(table.columns[nameColumn(table)].heading) && !lacksNames(table))
    return true;
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    if (column.slot != kNone || !isDesignHeading(column.heading) ||
        hasWord(table.columns[0].heading, "gene geneid protein probe feature"))
      return false;
    return 2 * std::ssize(std::set(column.text.begin(), column.text.end())) <= table.rows();
  });
}

Arranged arrangeColumns(const Table& table, const Indices& samples) {
  Arranged result;
  result.origin.proteomics = isProteomics(table);
  result.values = selectSamples(storedRows(table), slotsOf(table, samples, result.notes));
  for (const SampleRow& row : table.sampleRows) result.design.push_back({row.name, pick(row.cells, samples)});

  const Index named = samples[0] == 0 ? kNone : nameColumn(table);
  Names names = named == kNone ? Names(table.rows()) : namesIn(table, named);
  const Indices rows = rowsToKeep(table, names, result.notes);
  result.values = selectItems(result.values, rows);
  result.items = nameItems(pick(names, rows), result.notes);

  Names headings;
  for (Index j = named + 1; j < std::ssize(table.columns); ++j) {
    const TableColumn& column = table.columns[j];
    if (std::ranges::binary_search(samples, j) || !isAnnotation(table, j) || column.heading.empty()) continue;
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
  for (Index j = lacksNames(table) ? 0 : nameColumn(table) + 1; j < std::ssize(table.columns); ++j) {
    const TableColumn& column = table.columns[j];
    if (column.slot != kNone && !isDesignHeading(column.heading)) {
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
