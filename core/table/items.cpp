#include "core/table/items.hpp"

#include <unordered_map>

#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/proteomics.hpp"

namespace dpca {

Indices rowsToKeep(const Table& table, const Names& names, Names& notes) {
  const std::vector<bool> flagged = flaggedProteins(table);
  Names summaries;
  const Indices rows = where(table.rows(), [&](Index i) {
    if (!isSummaryRow(names[i])) return !flagged[i];
    summaries.push_back(names[i]);
    return false;
  });
  if (!summaries.empty()) notes.push_back("Summary rows are not items, and were left out: " + listed(summaries) + ".");
  if (const auto count = std::ranges::count(flagged, true); count > 0) {
    notes.push_back("Left out " + counted(count, "row") +
                    " that MaxQuant marks as reverse, contaminant or only identified by site.");
  }
  if (rows.empty()) throw InputError(place(table.file) + "no row holds an item.");
  return rows;
}

Items nameItems(Names names, Names& notes) {
  Names dates;
  Index nameless = 0;
  for (size_t i = 0; i < names.size(); ++i) {
    if (looksLikeExcelDate(names[i])) dates.push_back(names[i]);
    if (!names[i].empty()) continue;
    names[i] = "row " + std::to_string(i + 1);
    ++nameless;
  }
  if (nameless > 0) notes.push_back(counted(nameless, "item") + " without a name took the number of their row.");
  if (!dates.empty())
    notes.push_back("These item names look like genes that Excel turned into dates. They are kept as they are: " +
                    listed(dates) + ".");

  std::unordered_map<std::string_view, Index> uses;
  uses.reserve(names.size());
  const Indices repeats = where(std::ssize(names), [&](Index i) { return !uses.emplace(names[i], 1).second; });
  if (repeats.empty()) return {.names = std::move(names)};
  Items items{.names = names, .genes = names};
  Names repeated;
  for (const Index i : repeats) {
    Index& count = uses[names[i]];
    if (count == 1) repeated.push_back(names[i]);
    while (uses.contains(items.names[i])) items.names[i] = names[i] + " (" + std::to_string(++count) + ")";
  }
  notes.push_back("Repeated item names are kept and numbered, as in " + quote(items.names[repeats[0]]) + ": " +
                  listed(repeated) + ".");
  return items;
}

}  // namespace dpca
