#pragma once

#include <emscripten/bind.h>

#include "core/base/say.hpp"
#include "wasm/bindings/traits.hpp"

namespace dpca::bindings {

using emscripten::val;

// Results are copied into arrays that JavaScript owns: memory growth would detach a view.
template <class T>
val viewOf(const T* data, size_t size) {
  return val(emscripten::typed_memory_view(size, data));
}

template <class T>
val toJs(const T& value) {
  if constexpr (std::is_same_v<T, Vector>) {
    return viewOf(value.data(), value.size()).template call<val>("slice");
  } else if constexpr (std::is_same_v<T, Matrix>) {
    val columns = val::array();
    for (Index j = 0; j < value.cols(); ++j)
      columns.set(j, viewOf(value.col(j).data(), value.rows()).template call<val>("slice"));
    return columns;
  } else if constexpr (std::is_same_v<T, Bytes>) {
    return viewOf(reinterpret_cast<const std::uint8_t*>(value.text.data()), value.text.size())
        .template call<val>("slice");
  } else if constexpr (std::is_same_v<T, Indices>) {
    return val::global("Array").call<val>("from", viewOf(value.data(), value.size()));
  } else if constexpr (std::is_enum_v<T>) {
    return val(boost::describe::enum_to_string(value, ""));
  } else if constexpr (kIs<T, std::optional>) {
    return value ? toJs(*value) : val::null();
  } else if constexpr (kIs<T, std::vector>) {
    val list = val::array();
    for (size_t i = 0; i < value.size(); ++i) list.set(i, toJs(value[i]));
    return list;
  } else if constexpr (std::is_aggregate_v<T> && !kIs<T, Handle>) {
    val object = val::object();
    forEachField(value, [&](const std::string& name, const auto& field) { object.set(name, toJs(field)); });
    return object;
  } else {
    return val(value);
  }
}

/// One string and a split is several times faster than a call for each of a million names.
template <>
inline val toJs(const Names& value) {
  if (value.empty()) return val::array();
  std::string joined;
  for (const std::string& name : value) {
    if (&name != value.data()) joined += '\x1F';
    std::ranges::replace_copy_if(
        name, std::back_inserter(joined), [](char c) { return c == '\x1F' || c == '\0'; }, ' ');
  }
  return val(joined).call<val>("split", val("\x1F"));
}

/// A field that is undefined keeps its default.
template <class T>
T fromJs(const val& value) {
  T result{};
  if constexpr (std::is_same_v<T, Vector>) {
    result.resize(value["length"].as<Index>());
    viewOf(result.data(), result.size()).template call<void>("set", value);
  } else if constexpr (std::is_same_v<T, Bytes>) {
    const auto size = value["length"].as<size_t>();
    const auto owner = std::make_shared_for_overwrite<char[]>(size);
    result = {{owner.get(), size}, owner};
    viewOf(reinterpret_cast<const std::uint8_t*>(result.text.data()), result.text.size())
        .template call<void>("set", value);
  } else if constexpr (std::is_same_v<T, Matrix>) {
    const auto columns = fromJs<std::vector<Vector>>(value);
    result.resize(columns.empty() ? 0 : columns[0].size(), std::ssize(columns));
    for (Index j = 0; j < result.cols(); ++j) {
      if (columns[j].size() != result.rows()) throw InputError(say("raggedMatrix"));
      result.col(j) = columns[j];
    }
  } else if constexpr (std::is_enum_v<T>) {
    const auto name = value.as<std::string>();
    if (!boost::describe::enum_from_string(name.c_str(), result))
      throw InputError(say("noSuchOption", name, shortName<T>()));
  } else if constexpr (kIs<T, std::optional>) {
    if (!value.isNull() && !value.isUndefined()) result = fromJs<typename T::value_type>(value);
  } else if constexpr (kIs<T, std::vector>) {
    for (size_t i = 0, size = value["length"].as<size_t>(); i < size; ++i)
      result.push_back(fromJs<typename T::value_type>(value[i]));
  } else if constexpr (std::is_aggregate_v<T> && !kIs<T, Handle>) {
    forEachField(result, [&]<class Field>(const std::string& name, Field& field) {
      if (const val given = value[name]; !given.isUndefined()) field = fromJs<Field>(given);
    });
  } else {
    result = value.as<T>();
  }
  return result;
}

}  // namespace dpca::bindings
