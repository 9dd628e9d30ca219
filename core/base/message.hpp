#pragma once

// Notes and errors as data. Code looks at a message's code and arguments, never at its text.
#include "core/base/types.hpp"

namespace dpca {

/// A step says what was done to the values. A warning could change how a result is read.
BOOST_DEFINE_ENUM_CLASS(Severity, info, step, warning, error)

/// Line and column count from 1; 0 leaves one out.
struct Place {
  std::string file;
  Index line = 0, column = 0;
  std::string heading;
};

struct Message {
  std::string code;  ///< One of those in wording.hpp.
  Severity severity = Severity::info;
  std::vector<Names> arguments;  ///< Each is one value or a list.
  Place place;
  std::string text;
};

using Messages = std::vector<Message>;

/// Something that the user can put right.
struct InputError : std::runtime_error {
  explicit InputError(Message cause)
      : std::runtime_error(cause.text), message(std::make_shared<const Message>(std::move(cause))) {}

  std::shared_ptr<const Message> message;
};

/// A message's argument: a text, a number or a list of texts.
struct Argument {
  Argument(Names list) : values(std::move(list)) {}
  Argument(std::string text) : values{std::move(text)} {}
  Argument(std::string_view text) : values{std::string(text)} {}
  Argument(const char* text) : values{text} {}
  Argument(double number);
  template <std::integral Whole>
  Argument(Whole number) : values{std::to_string(number)} {}

  Names values;
};

/// In `text`, {0} stands for the first argument, {0:q} for it in quotes, and {0:#item} for "1,200 items".
struct Wording {
  std::string_view code;
  Severity severity;
  std::string_view text;
};

Message compose(const Wording& wording, std::initializer_list<Argument> arguments);
/// Gives a place to a message that has none.
Message located(Message message, Place place);

}  // namespace dpca
