#pragma once

#include "core/base/message.hpp"

namespace dpca {

/// A column of text, as typed.
struct TextColumn {
  std::string name;
  Names cells;
};

/// The experiment file: a row per sample.
struct Sheet {
  std::string file;
  std::vector<TextColumn> columns;
  Indices lines;  ///< Per row.
  Messages notes;
};

Sheet readSheet(const std::string& file, std::string_view text);

/// Refuses a name that is not UTF-8, rather than show it garbled.
void requireUtf8(std::string_view cell, const std::string& file, Index line, Index column);

}  // namespace dpca
