#include "core/design/dates.hpp"

#include <charconv>
#include <chrono>

#include "core/base/say.hpp"
#include "core/base/text.hpp"

namespace dpca {
namespace {

struct Date {
  int year = 0, month = 0, day = 0;
  bool swappable = false;  ///< Written as numbers with the year last: the day is taken to be first.
};

std::optional<Date> parseDate(std::string_view cell) {
  for (const std::string_view midnight : {" 00:00:00", "T00:00:00", " 00:00"}) {
    if (cell.ends_with(midnight)) cell.remove_suffix(midnight.size());
  }
  std::vector<int> numbers;
  for (const char *at = cell.data(), *end = at + cell.size(); at < end; ++at) {
    if (*at >= '0' && *at <= '9') at = std::from_chars(at, end, numbers.emplace_back()).ptr - 1;
  }
  const Names names = words(cell);
  if (names.size() > 1 || numbers.size() + names.size() != 3) return std::nullopt;
  const bool yearFirst = numbers[0] > 1000;
  Date date{.year = yearFirst ? numbers[0] : numbers.back(), .day = yearFirst ? numbers.back() : numbers[0]};
  if (names.empty()) {
    date.month = numbers[1];
    date.swappable = !yearFirst;
    if (date.year < 100 && cell.find('/') == std::string_view::npos) return std::nullopt;
  } else {
    const size_t at = std::string_view("jan feb mar apr may jun jul aug sep oct nov dec").find(names[0].substr(0, 3));
    if (names[0].size() < 3 || at == std::string_view::npos) return std::nullopt;
    date.month = static_cast<int>(at / 4) + 1;
  }
  if (date.year < 100) date.year += 2000;
  const bool valid = date.year >= 1900 && date.year < 2200 && std::min(date.day, date.month) >= 1 &&
                     std::max(date.day, date.month) <= 31 &&
                     (date.swappable ? std::min(date.day, date.month) : date.month) <= 12;
  return valid ? std::optional(date) : std::nullopt;
}

Names spell(const std::vector<Date>& dates, bool monthFirst) {
  Names keys;
  for (Date date : dates) {
    if (date.swappable && (date.month > 12 || (monthFirst && date.day <= 12))) std::swap(date.day, date.month);
    keys.push_back(date.year == 0
                       ? ""
                       : std::to_string(date.year) + '-' + std::to_string(date.month) + '-' + std::to_string(date.day));
  }
  return keys;
}

}  // namespace

std::optional<Names> canonicalDates(const std::string& column, const Names& cells) {
  std::vector<Date> dates;
  for (const std::string& cell : cells) {
    const auto date = cell.empty() ? Date{} : parseDate(cell);
    if (!date) return std::nullopt;
    dates.push_back(*date);
  }
  const bool dayFirst = std::ranges::any_of(dates, [](const Date& date) { return date.swappable && date.day > 12; });
  const bool monthFirst =
      std::ranges::any_of(dates, [](const Date& date) { return date.swappable && date.month > 12; });
  if (dayFirst != monthFirst) return spell(dates, monthFirst);

  // Either order will do, unless they group the samples differently.
  Names one = spell(dates, false);
  const Names other = spell(dates, true);
  std::map<std::string, size_t> firstOne;
  std::map<std::string, size_t> firstOther;
  for (size_t i = 0; i < cells.size(); ++i) {
    const size_t a = firstOne.emplace(one[i], i).first->second;
    const size_t b = firstOther.emplace(other[i], i).first->second;
    if (a == b) continue;
    throw InputError(say("datesInDoubt", column, cells[i], cells[std::min(a, b)]));
  }
  return one;
}

double inYears(const std::string& date) {
  if (date.empty()) return kMissing;
  const Date parts = parseDate(date).value();
  const std::chrono::sys_days day = std::chrono::year(parts.year) / parts.month / parts.day;
  return 1970 + static_cast<double>(day.time_since_epoch().count()) / 365.2425;
}

}  // namespace dpca
