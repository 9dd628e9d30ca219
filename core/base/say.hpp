#pragma once

// Making messages. A code that wording.hpp lacks, or too few arguments for it, does not compile.
#include "core/base/wording.hpp"

namespace dpca {

template <size_t ArgumentCount>
struct Code {
  consteval Code(const char* code) : wording(*std::ranges::find(kWordings, std::string_view(code), &Wording::code)) {
    for (size_t at = 0; at < wording.text.size(); ++at) {
      if (wording.text[at] == '{' && std::cmp_greater_equal(wording.text[at + 1] - '0', ArgumentCount))
        throw std::logic_error("The wording needs more arguments.");
    }
  }

  Wording wording;
};

template <class... Arguments>
Message say(const Place& place, Code<sizeof...(Arguments)> code, const Arguments&... arguments) {
  return located(compose(code.wording, {Argument(arguments)...}), place);
}

template <class... Arguments>
Message say(Code<sizeof...(Arguments)> code, const Arguments&... arguments) {
  return compose(code.wording, {Argument(arguments)...});
}

}  // namespace dpca
