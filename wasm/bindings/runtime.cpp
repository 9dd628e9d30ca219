#include <emscripten/heap.h>

#include "core/base/text.hpp"
#include "core/simulate/simulate.hpp"
#include "wasm/bindings/expose.hpp"

namespace dpca::bindings {

val guarded(const std::function<val()>& work) {
  val outcome = val::object();
  const auto fail = [&](const char* fault, const char* message) {
    outcome.set("fault", fault);
    outcome.set("message", std::string(message));
  };
  try {
    outcome.set("value", work());
  } catch (const InputError& error) {
    fail("input", error.what());
    outcome.set("cause", toJs(*error.message));
  } catch (const Interrupted&) {
    fail("interrupted", "");
  } catch (const std::bad_alloc&) {
    fail("memory", "");
  } catch (const std::exception& error) {
    fail("internal", error.what());
  }
  return outcome;
}

EMSCRIPTEN_BINDINGS(runtime) {
  expose("start", [](int threads) {
    setThreadCount(threads);
    setNormaliser(
        [](std::string_view text) { return val(std::string(text)).call<std::string>("normalize", val("NFKC")); });
    setObserver([](double done) { return val::module_property("observe")(done).isTrue(); });
    return threadCount();
  });
  expose("memoryBytes", [] { return static_cast<double>(emscripten_get_heap_size()); });
  expose("simulate", [](const SimulationOptions& options) { return simulate(options); });
  expose("declarations", [] {
    std::string text =
        "/** An array of columns. */\nexport type Matrix = Float64Array[];\n"
        "export interface Handle<Kind> { readonly kind: Kind; delete(): void }\n";
    text += "export type CoreCode =";
    for (const Wording& wording : kWordings) text.append(" | \"").append(wording.code).append("\"");
    text += ";\n";
    for (const auto& [name, body] : declarations().types)
      text.append("export type ").append(name).append(" =").append(body).append(";\n");
    return text + "export interface Core {\n" + declarations().functions + "}\n";
  });
}

}  // namespace dpca::bindings
