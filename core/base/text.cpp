#include "core/base/text.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <charconv>
#include <cwctype>

namespace dpca {
namespace {

using Utf8 = boost::nowide::utf::utf_traits<char>;

Normaliser normaliser = nullptr;

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }
bool isLetter(char c) { return isUpper(c) || isLower(c) || static_cast<unsigned char>(c) >= 0x80; }

/// Takes the number that `text` starts with.
double takeNumber(std::string_view& text) {
  double value = 0;
  for (; !text.empty() && isDigit(text[0]); text.remove_prefix(1)) value = 10 * value + (text[0] - '0');
  if (text.size() < 2 || text[0] != '.' || !isDigit(text[1])) return value;
  text.remove_prefix(1);
  for (int place = 1; !text.empty() && isDigit(text[0]); text.remove_prefix(1))
    value += std::pow(10.0, -place++) * (text[0] - '0');
  return value;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const auto blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty()) {
    if (blank(text.front())) {
      text.remove_prefix(1);
    } else if (blank(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(kNoBreakSpace)) {
      text.remove_prefix(2);
    } else if (text.ends_with(kNoBreakSpace)) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  return text;
}

bool isUtf8(std::string_view text) {
  for (auto at = text.begin(); at != text.end();) {
    if (!boost::nowide::utf::is_valid_codepoint(Utf8::decode(at, text.end()))) return false;
  }
  return true;
}

std::string fold(std::string_view text) {
  text = trim(text);
  std::string folded;
  for (auto at = text.begin(); at != text.end();) {
    const auto point = Utf8::decode(at, text.end());
    if (point <= ' ' || point == 0xA0) {
      if (!folded.ends_with(' ')) folded += ' ';
    } else if (boost::nowide::utf::is_valid_codepoint(point)) {
      Utf8::encode(std::towlower(point), std::back_inserter(folded));
    }
  }
  return folded;
}

void setNormaliser(Normaliser next) { normaliser = next; }

std::string canonical(std::string_view text) {
  const bool ascii = std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
  return ascii || normaliser == nullptr ? fold(text) : fold(normaliser(text));
}

std::string squeeze(std::string_view text) {
  std::string squeezed = fold(text);
  std::erase_if(squeezed, [](char c) { return !isLetter(c) && !isDigit(c); });
  return squeezed;
}

Names words(std::string_view text) {
  Names found;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!isLetter(text[i])) continue;
    if (i == 0 || !isLetter(text[i - 1]) || (isLower(text[i - 1]) && isUpper(text[i]))) found.emplace_back();
    found.back() += text[i];
  }
  for (std::string& word : found) word = fold(word);
  return found;
}

bool isOneOf(std::string_view word, std::string_view list) {
  for (size_t start = 0; start < list.size();) {
    const size_t end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

bool hasWord(std::string_view heading, std::string_view list) {
  return isOneOf(squeeze(heading), list) ||
         std::ranges::any_of(words(heading), [&](const std::string& word) { return isOneOf(word, list); });
}

bool naturalLess(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (isDigit(a[0]) && isDigit(b[0])) {
      const double x = takeNumber(a);
      const double y = takeNumber(b);
      if (x != y) return x < y;
    } else {
      if (a[0] != b[0]) return static_cast<unsigned char>(a[0]) < static_cast<unsigned char>(b[0]);
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.size() < b.size();
}

std::string quote(std::string_view text) {
  size_t end = std::min<size_t>(text.size(), 80);
  while (end > 0 && end < text.size() && Utf8::is_trail(text[end])) --end;
  std::string shown(text.substr(0, end));
  std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return '"' + shown + (end < text.size() ? "…\"" : "\"");
}

std::string formatNumber(double value) {
  if (std::isnan(value)) return "";
  if (std::abs(value) < 1e15 && value == std::round(value)) return std::to_string(static_cast<std::int64_t>(value));
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace dpca
