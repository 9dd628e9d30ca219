#include "core/table/proteomics.hpp"

#include "core/base/say.hpp"
#include "core/base/text.hpp"

namespace dpca {
namespace {

bool hasColumn(const Table& table, std::string_view headings) {
  return std::ranges::any_of(table.columns, [&](const TableColumn& column) {
    return !column.text.empty() && isOneOf(squeeze(column.heading), headings);
  });
}

}  // namespace

bool isProteomics(const Table& table) {
  return hasColumn(table, "proteinids majorityproteinids proteingroup pgproteingroups");
}

Indices proteomicsSamples(const Table& table) {
  if (!isProteomics(table)) return {};
  if (hasColumn(table, "run") && hasColumn(table, "proteingroup")) {
    throw InputError(say(Place{table.file, table.headerLine}, "diannLong"));
  }
  for (const std::string_view quantity :
       {"lfqintensity", "reporterintensitycorrected", "reporterintensity", "intensity", "ibaq"}) {
    const Indices columns = where(std::ssize(table.columns), [&](Index j) {
      const std::string heading = squeeze(table.columns[j].heading);
      return heading.starts_with(quantity) && heading.size() > quantity.size() && heading != "ibaqpeptides";
    });
    if (!columns.empty()) return columns;
  }
  return {};
}

std::vector<bool> flaggedProteins(const Table& table) {
  std::vector<bool> flagged(table.rows());
  if (!isProteomics(table)) return flagged;
  for (const TableColumn& column : table.columns) {
    if (!isOneOf(squeeze(column.heading), "reverse contaminant potentialcontaminant onlyidentifiedbysite")) continue;
    for (size_t i = 0; i < column.text.size(); ++i) flagged[i] = flagged[i] || column.text[i] == "+";
  }
  return flagged;
}

}  // namespace dpca
