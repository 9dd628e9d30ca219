#include "core/base/numbers.hpp"

#include <fast_float/fast_float.h>

#include "core/base/text.hpp"

namespace dpca {
namespace {

std::optional<double> parseWhole(std::string_view cell, char decimalMark) {
  using fast_float::chars_format;
  const fast_float::parse_options options(chars_format::general | chars_format::allow_leading_plus, decimalMark);
  double value = 0;
  const auto result = fast_float::from_chars_advanced(cell.data(), cell.data() + cell.size(), value, options);
  if (result.ec == std::errc::invalid_argument || result.ptr != cell.data() + cell.size()) return std::nullopt;
  return value;
}

/// Whether `separator` splits the whole part of a cell into thousands.
bool groupsThousands(std::string_view cell, char separator) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::string_view whole = cell.substr(0, cell.find(separator == ',' ? '.' : ','));
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != separator : whole[i] < '0' || whole[i] > '9') return false;
  }
  return cell.find(separator, whole.size()) == std::string_view::npos;
}

}  // namespace

bool isMissingWord(std::string_view cell) {
  if (cell.empty() || cell == "NA") return true;
  if (isDigit(cell.back())) return false;
  // "Na" is sodium.
  return cell.size() <= 8 && cell != "Na" &&
         isOneOf(fold(cell), "na n/a #n/a #na <na> n.a. nan null #nv #num! #div/0! #value! #null!");
}

std::optional<double> parseNumber(std::string_view cell, char decimalMark, bool grouped) {
  if (const auto value = parseWhole(cell, decimalMark)) return value;
  if (isMissingWord(cell) || cell == "-" || cell == "." || cell == "Na") return kMissing;
  if (constexpr std::string_view kMinus = "−"; cell.starts_with(kMinus))
    return parseWhole('-' + std::string(cell.substr(kMinus.size())), decimalMark);
  const char separator = decimalMark == '.' ? ',' : '.';
  if (!grouped || !groupsThousands(cell, separator)) return std::nullopt;
  std::string digits(cell);
  std::erase(digits, separator);
  return parseWhole(digits, decimalMark);
}

bool looksNumeric(std::string_view cell) {
  auto value = parseNumber(cell, '.', true);
  if (!value) value = parseNumber(cell, ',', true);
  return value && !std::isnan(*value);
}

bool DecimalEvidence::add(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) {
    if (cell.size() <= 3 && cell != "0" && looksNumeric(cell)) ++smallIntegers_;
    return false;
  }
  const bool asPoint = parseNumber(cell, '.', true).has_value();
  const bool asComma = parseNumber(cell, ',', true).has_value();
  if (asPoint != asComma) ++(asPoint ? points_ : commas_);
  if (!asPoint || !asComma || !looksNumeric(cell)) return false;
  ++(cell.find(',') != std::string_view::npos ? doubtfulCommas_ : doubtfulPoints_);
  return doubtfulCommas_ + doubtfulPoints_ == 1;
}

char DecimalEvidence::proven() const {
  if (points_ == commas_) return 0;
  return points_ > commas_ ? '.' : ',';
}

char DecimalEvidence::mark(char delimiter) const {
  if (proven() != 0) return proven();
  // Grouped thousands come with bare numbers below 1,000; three fixed decimals do not.
  if (doubtfulCommas_ > 0) return delimiter == ';' && smallIntegers_ == 0 && doubtfulPoints_ == 0 ? ',' : 0;
  if (doubtfulPoints_ > 0) return smallIntegers_ == 0 || delimiter == ',' ? '.' : 0;
  return delimiter == ';' ? ',' : '.';
}

}  // namespace dpca
