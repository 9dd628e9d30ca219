#pragma once

#include "core/design/term.hpp"
#include "core/table/study.hpp"
#include "wasm/bindings/expose.hpp"

namespace dpca::bindings {

inline std::optional<Column> termIfNamed(const Study& study, const std::optional<std::string>& name) {
  return name ? std::optional(termColumn(study.columns, *name)) : std::nullopt;
}

/// Lives as long as its argument.
inline const Column* pointerTo(const std::optional<Column>& column) { return column ? &*column : nullptr; }

}  // namespace dpca::bindings
