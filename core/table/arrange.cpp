#include "core/table/arrange.hpp"

#include <set>

#include "core/base/numbers.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/items.hpp"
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

/// The chosen columns' slots. Throws the earliest fault among them.
Indices slotsOf(const Table& table, const Indices& columns, Messages& notes) {
  const Message* fault = nullptr;
  Indices slots;
  Index infinite = 0;
  for (const Index j : columns) {
    const TableColumn& column = table.columns[j];
    if (column.fault && (fault == nullptr || column.fault->place.line < fault->place.line)) fault = column.fault.get();
    slots.push_back(column.slot);
    infinite += column.infinite;
  }
  if (fault != nullptr) throw InputError(*fault);
  if (infinite > 0) notes.push_back(say("infinite", infinite));
  return slots;
}

}  // namespace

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
  if (!headings.empty()) result.notes.push_back(say("itemColumns", headings));
  return result;
}

Arranged arrangeRows(const Table& table, const Indices& samples) {
  Arranged result{.origin = {.samplesInRows = true}, .notes = {say("samplesInRows")}};
  Indices measured;
  Names names;
  const Index named = nameColumn(table);
  if (const Index summaries = table.rows() - std::ssize(rowCandidates(table).names); summaries > 0)
    result.notes.push_back(say("summarySamples", summaries));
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
      if (column.slot != kNone && column.words > 0) throw InputError(*column.fault);
      result.design.push_back(
          {column.heading, pick(column.slot == kNone ? namesIn(table, j) : cellsOf(table, j), samples)});
    }
  }
  if (measured.empty()) throw InputError(say(Place{table.file, table.headerLine}, "noMeasurements"));
  result.values = selectSamples(storedColumns(table, slotsOf(table, measured, result.notes)), samples);
  result.items = nameItems(std::move(names), result.notes);
  Names headings;
  for (const TextColumn& column : result.design) headings.push_back(column.name);
  if (!headings.empty()) result.notes.push_back(say("sampleColumns", headings));
  return result;
}

}  // namespace dpca
