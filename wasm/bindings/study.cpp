// From bytes to a prepared, corrected study.
#include "wasm/bindings/study.hpp"

#include "core/axes/profile.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/prepare/correct.hpp"
#include "core/prepare/prepare.hpp"
#include "core/table/join.hpp"
#include "core/table/reader.hpp"
#include "core/table/roles.hpp"
#include "core/table/write.hpp"

namespace dpca::bindings {

struct StudySummary {
  Index items = 0;
  Names samples;
  std::vector<Column> columns;
  Messages notes;
  Names firstItems;
  Matrix firstValues;
  bool unitVariance = false, probes = false;
};

struct PreparedSummary {
  Preparation method = Preparation::none;
  std::string scale;
  Messages steps;
  double missing = 0;
};

struct ItemLabels {
  Names names;
  Names notes;  ///< Gene symbols, or else the first annotation. Empty if there is none.
};

namespace {

StudySummary describe(const Study& study) {
  const Indices first = range(std::min<Index>(6, study.values.items()));
  return {study.values.items(),
          study.samples,
          study.columns,
          study.notes,
          pick(study.items->names, first),
          toMatrix(selectItems(study.values, first)),
          study.unitVariance,
          study.probes != nullptr};
}

ItemLabels labelsOf(const Items& items) {
  const auto symbols = std::ranges::find_if(items.annotations, isSymbolHeading, &TextColumn::name);
  if (symbols != items.annotations.end()) return {items.names, symbols->cells};
  return {items.names, items.annotations.empty() ? Names{} : items.annotations[0].cells};
}

void requireItems(const Study& study, const Indices& items) {
  if (std::ranges::any_of(items, [&](Index i) { return i < 0 || i >= study.values.items(); }))
    throw InputError(say("noSuchItem"));
}

}  // namespace

EMSCRIPTEN_BINDINGS(reading) {
  exposeHandle<TableReader>();
  exposeHandle<Table>();
  exposeHandle<Sheet>();
  expose("looksMoreLikeMatrix",
         [](const Bytes& one, const Bytes& other) { return looksMoreLikeMatrix(one.text, other.text); });
  expose("openTable",
         [](const std::string& file, const ReadOptions& options) { return hold(TableReader(file, options)); });
  expose("feedTable", [](const Handle<TableReader>& reader, const Bytes& chunk) {
    reader->feed(chunk.text);
    return true;
  });
  expose("finishTable", [](const Handle<TableReader>& reader) { return hold(reader->finish()); });
  expose("readSheet", [](const std::string& file, const Bytes& text) { return hold(readSheet(file, text.text)); });
  expose("sheetColumns", [](const Handle<Sheet>& sheet) { return sheet->columns; });
  expose("tableSamples",
         [](const Handle<Table>& table, SamplesIn side) { return join(*table, nullptr, {.samplesIn = side}).samples; });
}

EMSCRIPTEN_BINDINGS(study) {
  exposeHandle<Study>();
  exposeHandle<Prepared>();
  expose("join", [](const Handle<Table>& table, const std::optional<Handle<Sheet>>& sheet, const JoinOptions& options) {
    return hold(join(*table, sheet ? sheet->object.get() : nullptr, options));
  });
  expose("describe", [](const Handle<Study>& study) { return describe(*study); });
  expose("prepare",
         [](const Handle<Study>& study, const PrepareOptions& options) { return hold(prepare(*study, options)); });
  expose("preparedStudy", [](const Handle<Prepared>& prepared) { return hold(prepared->study); });
  expose("describePrepared", [](const Handle<Prepared>& prepared) {
    return PreparedSummary{prepared->method, prepared->scale, prepared->steps, prepared->missing};
  });
  expose("correct",
         [](const Handle<Study>& study, const CorrectOptions& options) { return hold(correct(*study, options)); });
  expose("correctionTraits", [](Correction method) { return traitsOf(method); });
}

EMSCRIPTEN_BINDINGS(items) {
  expose("findItems", [](const Handle<Study>& study, const std::string& query, Index most) {
    return findItems(*study, query, most);
  });
  expose("itemLabels", [](const Handle<Study>& study) { return labelsOf(*study->items); });
  expose("itemProfiles", [](const Handle<Study>& study, const Indices& items, const std::optional<std::string>& group) {
    requireItems(*study, items);
    return itemProfiles(*study, items, pointerTo(termIfNamed(*study, group)));
  });
  expose("safeCells", [](Names cells) {
    for (std::string& cell : cells) cell = safeCell(cell);
    return cells;
  });
  expose("matrixParts", [](const Handle<Study>& study) { return matrixParts(*study); });
  expose("writeMatrix", [](const Handle<Study>& study, Index part) { return bytesOf(writeMatrix(*study, part)); });
}

}  // namespace dpca::bindings
