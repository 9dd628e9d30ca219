#pragma once

// How C++ types cross to JavaScript. Plain structs cross by their fields' names, so an option or a
// result is declared once, in the core, and its conversion and TypeScript type follow.
#include <boost/core/type_name.hpp>
#include <boost/describe.hpp>
#include <boost/mp11.hpp>
#include <boost/pfr.hpp>

#include "core/base/types.hpp"

namespace dpca::bindings {

/// An object that stays in the core. JavaScript holds it until it calls delete().
template <class T>
struct Handle {
  std::shared_ptr<T> object;

  T& operator*() const { return *object; }
  T* operator->() const { return object.get(); }
};

template <class T>
Handle<T> hold(T object) {
  return {std::make_shared<T>(std::move(object))};
}

/// UTF-8 text that crosses as a Uint8Array.
struct Bytes {
  std::string_view text;
  std::shared_ptr<const void> owner;
};

inline Bytes bytesOf(std::string text) {
  const auto owner = std::make_shared<const std::string>(std::move(text));
  return {*owner, owner};
}

template <class T, template <class...> class Template>
constexpr bool kIs = false;
template <template <class...> class Template, class... Arguments>
constexpr bool kIs<Template<Arguments...>, Template> = true;

/// "Study" for dpca::Study, and "JobSeparation" for dpca::Job<dpca::Separation>.
template <class T>
std::string shortName() {
  std::string name;
  for (const char c : boost::core::type_name<T>()) {
    if (c == ':') {
      while (!name.empty() && name.back() != '<') name.pop_back();
    } else {
      name += c;
    }
  }
  std::erase_if(name, [](char c) { return c == '<' || c == '>'; });
  return name;
}

/// Calls visit(name, field) for each field of a plain struct.
template <class T, class Visit>
void forEachField(T& object, Visit visit) {
  boost::pfr::for_each_field_with_name(object,
                                       [&](std::string_view name, auto& field) { visit(std::string(name), field); });
}

}  // namespace dpca::bindings
