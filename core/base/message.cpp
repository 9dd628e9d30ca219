#include "core/base/message.hpp"

#include "core/base/text.hpp"

namespace dpca {
namespace {

std::string counted(std::string digits, std::string_view noun) {
  const bool one = digits == "1";
  for (Index at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits + ' ' + std::string(noun) + (one ? "" : "s");
}

std::string listed(const Names& values, bool quoted) {
  constexpr size_t kMost = 8;
  std::string list;
  for (size_t i = 0; i < std::min(kMost, values.size()); ++i)
    list += (i > 0 ? ", " : "") + (quoted ? quote(values[i]) : values[i]);
  return values.size() > kMost ? list + " and " + std::to_string(values.size() - kMost) + " more" : list;
}

std::string prefixFor(const Place& place) {
  if (place.file.empty()) return {};
  std::string text = place.file;
  if (place.line > 0) text += ", line " + std::to_string(place.line);
  if (place.column > 0) text += ", column " + std::to_string(place.column);
  if (!place.heading.empty()) text += " (" + quote(place.heading) + ")";
  return text + ": ";
}

}  // namespace

Argument::Argument(double number) : values{formatNumber(number)} {}

Message compose(const Wording& wording, std::initializer_list<Argument> arguments) {
  Message message{.code = std::string(wording.code), .severity = wording.severity};
  for (const Argument& argument : arguments) message.arguments.push_back(argument.values);
  std::string_view rest = wording.text;
  for (size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const size_t close = rest.find('}');
    const Names& values = message.arguments.at(rest[open + 1] - '0');
    const std::string_view form = rest.substr(open + 2, close - open - 2);
    message.text += rest.substr(0, open);
    message.text += form.starts_with(":#") ? counted(values.at(0), form.substr(2)) : listed(values, form == ":q");
    rest.remove_prefix(close + 1);
  }
  message.text += rest;
  return message;
}

Message located(Message message, Place place) {
  message.text.insert(0, prefixFor(place));
  message.place = std::move(place);
  return message;
}

}  // namespace dpca
