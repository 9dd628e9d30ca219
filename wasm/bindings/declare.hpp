#pragma once

// TypeScript declarations of what is exposed. The build writes them to wasm/built/core.d.ts.
#include "wasm/bindings/traits.hpp"

namespace dpca::bindings {

struct Declarations {
  std::map<std::string, std::string> types;
  std::string functions;
};

inline Declarations& declarations() {
  static Declarations all;
  return all;
}

/// The TypeScript name of T. Declares it, and what it is made of, on the way.
template <class T>
std::string declare() {
  if constexpr (std::is_same_v<T, bool>) {
    return "boolean";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return "number";
  } else if constexpr (std::is_same_v<T, std::string>) {
    return "string";
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return "Uint8Array";
  } else if constexpr (std::is_same_v<T, Vector>) {
    return "Float64Array";
  } else if constexpr (std::is_same_v<T, Matrix>) {
    return "Matrix";
  } else if constexpr (kIs<T, std::optional>) {
    return '(' + declare<typename T::value_type>() + " | null)";
  } else if constexpr (kIs<T, std::vector>) {
    return declare<typename T::value_type>() + "[]";
  } else if constexpr (kIs<T, Handle>) {
    return "Handle<\"" + shortName<boost::mp11::mp_first<T>>() + "\">";
  } else {
    std::string body;
    if constexpr (std::is_enum_v<T>) {
      boost::mp11::mp_for_each<boost::describe::describe_enumerators<T>>(
          [&](auto entry) { body += std::string(" | \"") + entry.name + '"'; });
    } else {
      const T example{};
      forEachField(example, [&]<class Field>(const std::string& name, const Field&) {
        body += ' ' + name + ": " + declare<Field>() + ';';
      });
      body = " {" + body + " }";
    }
    declarations().types[shortName<T>()] = body;
    return shortName<T>();
  }
}

}  // namespace dpca::bindings
