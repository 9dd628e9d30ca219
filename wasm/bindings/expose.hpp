#pragma once

#include <emscripten/threading.h>

#include "core/base/job.hpp"
#include "wasm/bindings/convert.hpp"
#include "wasm/bindings/declare.hpp"

namespace dpca::bindings {

/// {value} or {fault, message, cause}, which the engine turns into a result or an exception.
val guarded(const std::function<val()>& work);

template <class Lambda, class Result, class... Arguments>
void exposeAs(const char* name, Result (Lambda::* /*signature*/)(Arguments...) const) {
  using Function = val (*)(std::conditional_t<true, val, Arguments>...);
  const Function function = [](std::conditional_t<true, val, Arguments>... arguments) {
    return guarded([&] { return toJs(Lambda{}(fromJs<std::decay_t<Arguments>>(arguments)...)); });
  };
  emscripten::function(name, function);
  // Embind runs the bindings again on every thread as it starts, and the declarations are shared.
  if (emscripten_is_main_runtime_thread() == 0) return;
  std::string list;
  int position = 0;
  ((list += 'a' + std::to_string(position++) + ": " + declare<std::decay_t<Arguments>>() + ", "), ...);
  declarations().functions += std::string("  ") + name + '(' + list + "): " + declare<Result>() + ";\n";
}

/// Makes a lambda without captures a function of the module.
template <class Lambda>
void expose(const char* name, Lambda /*lambda*/) {
  exposeAs<Lambda>(name, &Lambda::operator());
}

template <class T>
void exposeHandle() {
  static const std::string name = shortName<T>();
  emscripten::class_<Handle<T>>(name.c_str());
}

/// A job's handle, and functions that advance it and fetch its result.
template <class Result>
void exposeJob(const char* advance, const char* finish) {
  exposeHandle<Job<Result>>();
  expose(advance, [](const Handle<Job<Result>>& job) { return job->advance(); });
  expose(finish, [](const Handle<Job<Result>>& job) { return job->finish(); });
}

}  // namespace dpca::bindings
