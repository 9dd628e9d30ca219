#pragma once

#include "core/table/study.hpp"
#include "wasm/bindings/expose.hpp"

namespace dpca::bindings {

inline const Column* columnIfNamed(const Study& study, const std::optional<std::string>& name) {
  return name ? &columnNamed(study.columns, *name) : nullptr;
}

}  // namespace dpca::bindings
