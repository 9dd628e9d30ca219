#include "core/table/match.hpp"

#include <set>
#include <unordered_map>

#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/records.hpp"

namespace dpca {
namespace {

using Rewrite = std::string (*)(std::string_view);

/// As R's make.names leaves a name, less the X that it puts before a digit or a sign.
std::string rewrittenByR(std::string_view name) {
  std::string key = canonical(name);
  const auto plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) >= 0x80;
  };
  std::ranges::replace_if(key, [&](char c) { return !plain(c); }, '.');
  if (key.size() > 1 && key[0] == 'x' && static_cast<unsigned char>(key[1]) <= '9') key.erase(0, 1);
  return key;
}

std::string withoutLeadingZeros(std::string_view name) {
  std::string key;
  for (const char c : fold(name)) {
    if (isDigit(c) && key.ends_with('0') &&
        (key.size() == 1 || !(isDigit(key[key.size() - 2]) || key[key.size() - 2] == '.')))
      key.pop_back();
    key += c;
  }
  return key;
}

std::string withoutFolderAndType(std::string_view name) {
  name.remove_prefix(name.find_last_of("/\\") + 1);
  for (size_t dot = name.rfind('.'); dot != std::string_view::npos; dot = name.rfind('.')) {
    if (!isOneOf(fold(name.substr(dot + 1)), "gz bam sam cram fastq fq cel idat raw mzml d wiff txt tsv csv sf")) break;
    name = name.substr(0, dot);
  }
  return rewrittenByR(name);
}

/// Names by their rewritten form. A form that different names share maps to kNone.
using Lookup = std::unordered_map<std::string, Index>;

Lookup lookupOf(const Names& names, const Indices& chosen, Rewrite rewrite) {
  Lookup lookup;
  for (const Index i : chosen) {
    if (names[i].empty()) continue;
    const auto [entry, added] = lookup.emplace(rewrite(names[i]), i);
    if (!added && entry->second != kNone && names[entry->second] != names[i]) entry->second = kNone;
  }
  return lookup;
}

using Pairs = std::vector<std::pair<Index, Index>>;

Pairs pairUp(const Lookup& inner, const Lookup& outer, const std::string& prefix = {}, const std::string& suffix = {}) {
  Pairs pairs;
  for (const auto& [key, i] : inner) {
    const auto found = outer.find(std::string(prefix).append(key).append(suffix));
    if (i != kNone && found != outer.end() && found->second != kNone) pairs.emplace_back(i, found->second);
  }
  return pairs;
}

/// The pairs given by the one prefix and suffix that turn most of `inner` into names of `outer`.
Pairs pairByAffix(const Lookup& inner, const Lookup& outer) {
  // A few of the longest names, which turn up least by accident, propose the affixes.
  Names probes;
  for (const auto& entry : inner) probes.push_back(entry.first);
  std::ranges::sort(probes, [](const std::string& a, const std::string& b) {
    return std::pair(b.size(), b) < std::pair(a.size(), a);
  });
  probes.resize(std::min<size_t>(probes.size(), 5));
  std::set<std::pair<std::string, std::string>> affixes;
  for (const std::string& probe : probes) {
    for (const auto& entry : outer) {
      const std::string& name = entry.first;
      for (size_t at = name.find(probe); at != std::string::npos; at = name.find(probe, at + 1)) {
        // "S1" is not a part of "S11".
        const auto splitsNumber = [&](size_t cut) {
          return cut > 0 && cut < name.size() && isDigit(name[cut - 1]) && isDigit(name[cut]);
        };
        if (!splitsNumber(at) && !splitsNumber(at + probe.size()))
          affixes.emplace(name.substr(0, at), name.substr(at + probe.size()));
      }
    }
  }
  if (affixes.size() > 200) return {};
  Pairs best;
  bool tied = false;
  for (const auto& [prefix, suffix] : affixes) {
    Pairs pairs = pairUp(inner, outer, prefix, suffix);
    if (pairs.size() < best.size()) continue;
    tied = pairs.size() == best.size();
    best = std::move(pairs);
  }
  return tied || 2 * best.size() <= std::min(inner.size(), outer.size()) ? Pairs{} : best;
}

bool oppositeSigns(std::string_view a, std::string_view b) {
  const auto count = [](std::string_view text, char sign) { return std::ranges::count(text, sign); };
  return (count(a, '+') - count(b, '+')) * (count(a, '-') - count(b, '-')) < 0;
}

Match matchColumn(const Names& names, const Names& cells, bool mayHaveAffix) {
  Match match{.rows = Indices(names.size(), kNone)};
  std::set<std::string_view> taken;
  const auto attempt = [&](const std::string& allowance, Rewrite rewrite, const auto& pair) {
    const Indices openNames = where(std::ssize(names), [&](Index i) { return match.rows[i] == kNone; });
    const Indices openCells = where(std::ssize(cells), [&](Index i) { return !taken.contains(cells[i]); });
    if (openNames.empty() || openCells.empty()) return;
    Pairs pairs = pair(lookupOf(names, openNames, rewrite), lookupOf(cells, openCells, rewrite));
    // R writes "CD4+" and "CD4-" alike, but they are not each other.
    std::erase_if(pairs, [&](const auto& both) { return oppositeSigns(names[both.first], cells[both.second]); });
    for (const auto& [name, row] : pairs) {
      match.rows[name] = row;
      taken.insert(cells[row]);
    }
    match.count += std::ssize(pairs);
    if (!pairs.empty() && !allowance.empty()) match.allowances.push_back(allowance);
  };
  const auto equal = [](const Lookup& a, const Lookup& b) { return pairUp(a, b); };
  attempt("", [](std::string_view name) { return std::string(name); }, equal);
  attempt("spaces and letter case", canonical, equal);
  attempt("R's rewriting of names", rewrittenByR, equal);
  attempt("leading zeros", withoutLeadingZeros, equal);
  if (match.count > 0) attempt("folders and file types", withoutFolderAndType, equal);
  if (match.count > 0 || !mayHaveAffix) return match;

  const auto affixed = [](const Lookup& a, const Lookup& b) {
    Pairs pairs = pairByAffix(b, a);
    for (auto& [first, second] : pairs) std::swap(first, second);
    Pairs other = pairByAffix(a, b);
    return other.size() > pairs.size() ? other : pairs;
  };
  attempt("a prefix or suffix that all share", rewrittenByR, affixed);
  if (match.count == 0) attempt("folders and file types", withoutFolderAndType, affixed);
  return match;
}

Index editDistance(std::string_view a, std::string_view b) {
  Indices row = range(std::ssize(b) + 1);
  for (const char letter : a) {
    Index diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

bool isRowNumbers(const Names& cells) {
  const size_t first = !cells.empty() && cells[0] == "0" ? 0 : 1;
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(first + i)) return false;
  }
  return true;
}

Match matchSheet(const Names& names, const Sheet& sheet, const std::optional<std::string>& key,
                 std::string_view trusted) {
  Match best;
  std::tuple<bool, Index, bool, Index> bestRank;
  for (Index j = 0; j < std::ssize(sheet.columns); ++j) {
    const auto& [heading, cells] = sheet.columns[j];
    if (key && fold(heading) != fold(*key)) continue;
    const bool named = key || isSampleHeading(heading) || fold(heading) == fold(trusted);
    if (!named && (isRowNumbers(cells) || fold(heading) == "array") && !hasWord(heading, "id name")) continue;
    // Codes such as 1, 2, 3 occur inside many names by accident.
    const bool distinct = 2 * std::set(cells.begin(), cells.end()).size() > cells.size();
    const bool codes = std::ranges::all_of(cells, [](const std::string& cell) { return words(cell).empty(); });
    Match match = matchColumn(names, cells, distinct && (named || !codes));
    match.column = j;
    const bool stated =
        squeeze(heading) == "columnname" && 2 * match.count > std::min(std::ssize(names), std::ssize(cells));
    const std::tuple rank(stated, match.count, named, -std::ssize(match.allowances));
    if (best.column == kNone || rank > bestRank) {
      best = std::move(match);
      bestRank = rank;
    } else if (rank == bestRank && match.rows != best.rows) {
      best.rival = j;
    }
  }
  if (key && best.column == kNone) throw InputError(say(Place{sheet.file}, "noKeyColumn", *key));
  return best;
}

std::optional<std::string> nearMatch(std::string_view name, const Names& candidates) {
  const std::string key = squeeze(name.substr(0, 200));
  std::optional<std::string> best;
  Index least = std::clamp<Index>(std::ssize(key) / 3, 1, 3) + 1;
  for (const std::string& candidate : candidates) {
    const Index distance = editDistance(key, squeeze(candidate.substr(0, 200)));
    if (distance < least) std::tie(best, least) = std::pair(candidate, distance);
  }
  return best;
}

}  // namespace dpca
