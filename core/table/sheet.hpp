#pragma once

#include "core/base/types.hpp"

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
  Names notes;
};

Sheet readSheet(const std::string& file, std::string_view text);

/// Refuses a name that is not UTF-8, rather than show it garbled. `where` is as from place().
void requireUtf8(std::string_view cell, const std::function<std::string()>& where);

}  // namespace dpca
