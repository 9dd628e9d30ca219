#include "core/table/records.hpp"

#include <cstring>

#include "core/base/text.hpp"
#include "core/table/limits.hpp"

namespace dpca {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
/// A quote that is not closed within this many bytes is an ordinary character.
constexpr size_t kLongestQuoted = 1 << 16;

bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
bool separates(char c, char delimiter) { return delimiter != 0 ? c == delimiter : c == '\t' || c == ',' || c == ';'; }

/// The next line end or quote, sixteen bytes at a time: this scan is the reader's serial part.
size_t findSpecial(std::string_view text, size_t at) {
  using Bytes = char __attribute__((vector_size(16)));
  for (; at + sizeof(Bytes) <= text.size(); at += sizeof(Bytes)) {
    Bytes bytes;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    const auto hits = std::bit_cast<std::array<std::uint64_t, 2>>((bytes == '\n') | (bytes == '\r') | (bytes == '"'));
    if ((hits[0] | hits[1]) != 0) break;
  }
  while (at < text.size() && !isLineEnd(text[at]) && text[at] != '"') ++at;
  return at;
}

/// Where the quoted field that opens at `open` closes, or kNowhere if the quote opens no field.
size_t closingQuote(std::string_view text, size_t open, char delimiter) {
  const std::string_view near = text.substr(0, open + kLongestQuoted);
  size_t close = near.find('"', open + 1);
  while (close != kNowhere && close + 1 < text.size() && text[close + 1] == '"') close = near.find('"', close + 2);
  if (close == kNowhere) return kNowhere;
  const size_t after = delimiter == ' ' ? close + 1 : text.find_first_not_of(' ', close + 1);
  if (after < text.size() && !isLineEnd(text[after]) && !separates(text[after], delimiter)) return kNowhere;
  // Two stray quotes must not swallow the rows between them: a row has tabs, or ends in a value.
  const std::string_view inside = text.substr(open, close - open);
  const size_t lineEnd = inside.find_first_of("\r\n");
  if (lineEnd == kNowhere) return close;
  const size_t last = inside.substr(0, lineEnd).find_last_not_of("0123456789.-");
  return inside.find('\t') != kNowhere || (last + 1 < lineEnd && separates(inside[last], delimiter)) ? kNowhere : close;
}

bool opensField(std::string_view text, size_t at, char delimiter) {
  while (at > 0 && text[at - 1] == ' ' && delimiter != ' ') --at;
  return at == 0 || separates(text[at - 1], delimiter);
}

}  // namespace

std::optional<Record> RecordCursor::next() {
  if (rest.empty()) return std::nullopt;
  Index lines = 1;
  size_t end = findSpecial(rest, 0);
  for (; end < rest.size() && rest[end] == '"'; end = findSpecial(rest, end + 1)) {
    if (!opensField(rest, end, delimiter)) continue;
    if (!complete && end + 2 * kLongestQuoted > rest.size()) return std::nullopt;
    if (const size_t close = closingQuote(rest, end, delimiter); close != kNowhere) {
      lines += std::count(rest.begin() + end, rest.begin() + close, '\n');
      end = close;
    }
  }
  // A last CR may be the first half of a CRLF.
  if (!complete && end + 1 >= rest.size()) return std::nullopt;
  const Record record{rest.substr(0, end), line};
  rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end).starts_with("\r\n") ? 2 : 1)));
  line += lines;
  return record;
}

bool isBlank(std::string_view record) { return record.find_first_not_of("\t,; \"\x1A") == kNowhere; }

FieldCursor::FieldCursor(std::string_view record, char delimiter)
    : record_(delimiter == ' ' ? trim(record) : record), delimiter_(delimiter) {}

std::string FieldCursor::next() {
  while (at_ < record_.size() && record_[at_] == ' ') ++at_;
  const size_t start = at_;
  const size_t close = record_.substr(start).starts_with('"') ? closingQuote(record_, start, delimiter_) : kNowhere;
  const size_t end = std::min(record_.find(delimiter_, close == kNowhere ? start : close), record_.size());
  at_ = end + 1;
  if (close == kNowhere) return std::string(trim(record_.substr(start, end - start)));
  std::string field;
  for (size_t i = start + 1; i < close; i += record_[i] == '"' ? 2 : 1) field += record_[i];
  return std::string(trim(field));
}

Names splitFields(std::string_view record, char delimiter) {
  Names fields;
  for (FieldCursor cursor(record, delimiter);
       !cursor.done() && std::ssize(fields) <= limits::kItems + limits::kAnnotations;) {
    fields.push_back(cursor.next());
  }
  return fields;
}

}  // namespace dpca
