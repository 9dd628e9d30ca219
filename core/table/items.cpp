#include "core/table/items.hpp"

#include <unordered_map>

#include "core/base/say.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/proteomics.hpp"

namespace dpca {

Indices rowsToKeep(const Table& table, const Names& names, Messages& notes) {
  const std::vector<bool> flagged = flaggedProteins(table);
  Names summaries;
  const Indices rows = where(table.rows(), [&](Index i) {
    if (!isSummaryRow(names[i])) return !flagged[i];
    summaries.push_back(names[i]);
    return false;
  });
  if (!summaries.empty()) notes.push_back(say("summaryRows", summaries));
  if (const auto count = std::ranges::count(flagged, true); count > 0) {
    notes.push_back(say("flaggedRows", count));
  }
  if (rows.empty()) throw InputError(say(Place{table.file}, "noItems"));
  return rows;
}

Items nameItems(Names names, Messages& notes) {
  Names dates;
  Index nameless = 0;
  for (size_t i = 0; i < names.size(); ++i) {
    if (looksLikeExcelDate(names[i])) dates.push_back(names[i]);
    if (!names[i].empty()) continue;
    names[i] = "row " + std::to_string(i + 1);
    ++nameless;
  }
  if (nameless > 0) notes.push_back(say("namelessItems", nameless));
  if (!dates.empty()) notes.push_back(say("excelDates", dates));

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
  notes.push_back(say("repeatedItems", items.names[repeats[0]], repeated));
  return items;
}

bool isNumberedName(std::string_view name) {
  const bool closed = name.ends_with(')');
  if (closed) name.remove_suffix(1);
  const std::string_view start = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return start.size() < name.size() && (closed ? start.ends_with(" (") : start == "row ");
}

}  // namespace dpca
