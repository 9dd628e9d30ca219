#include "core/table/roles.hpp"

#include <span>

#include "core/base/numbers.hpp"
#include "core/table/head.hpp"

namespace dpca {

bool looksMoreLikeMatrix(std::string_view start, std::string_view otherStart) {
  struct Look {
    double numbers = 0, cells = 0;
    bool announced = false;
  };
  const auto look = [](std::string_view text) {
    Look seen;
    try {
      const Head head = readHead("", text, true).value_or(Head{});
      seen.announced = head.format != Format::plain;
      for (const Row& row : head.body) {
        for (const std::string& cell : std::span(row.cells).subspan(1)) {
          seen.numbers += looksNumeric(cell) ? 1 : 0;
          seen.cells += isMissingWord(cell) ? 0 : 1;
        }
      }
    } catch (const InputError&) {
      // The file stays where it was put, and reading it there reports the fault.
      seen.cells = 0;
    }
    return seen;
  };
  const Look one = look(start);
  const Look other = look(otherStart);
  if (other.announced || other.cells == 0) return false;
  return one.announced || (one.numbers > other.numbers &&
                           (one.numbers * other.cells > other.numbers * one.cells || one.numbers > 10 * other.numbers));
}

}  // namespace dpca
