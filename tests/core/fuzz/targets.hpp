#pragma once

// What the fuzzers do with an input. Anything but a result or an InputError is a failure.
#include "core/table/join.hpp"
#include "core/table/reader.hpp"
#include "core/table/roles.hpp"
#include "core/table/write.hpp"

namespace dpca::test {

/// Whether the input was read.
inline bool joins(std::string_view matrix, std::optional<std::string_view> sheetText) {
  try {
    const Sheet sheet = sheetText ? readSheet("sheet", *sheetText) : Sheet{};
    const Study study = join(readTable("matrix", matrix), sheetText ? &sheet : nullptr);
    if (std::ssize(study.items->names) != study.values.items() || std::ssize(study.samples) != study.values.samples) {
      throw std::logic_error("The names do not fit the values.");
    }
    return !writeMatrix(study, 0).empty();
  } catch (const InputError&) {
    return false;
  }
}

inline bool tryMatrix(std::string_view text) {
  const bool alone = joins(text, std::nullopt);
  return joins(text, "sample\tgroup\nA\tx\nB\tx\nC\ty\n") || alone;
}

inline bool trySheet(std::string_view text) {
  looksMoreLikeMatrix(text, "sample\tgroup\nA\tx\n");
  return joins("id\tA\tB\tC\ng\t1\t2\t3\n", text);
}

}  // namespace dpca::test
