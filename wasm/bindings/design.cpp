// The design, and the tests that it governs.
#include "core/design/confounding.hpp"
#include "core/design/edits.hpp"
#include "core/design/protection.hpp"
#include "core/inference/overview.hpp"
#include "core/variance/summary.hpp"
#include "wasm/bindings/study.hpp"

namespace dpca::bindings {

EMSCRIPTEN_BINDINGS(names) {
  expose("columnName",
         [](const Handle<Study>& study, const std::string& name) { return columnNamed(study->columns, name).name; });
  expose("termParts", [](const Handle<Study>& study, const std::string& term) {
    Names names;
    for (const Column* part : partsOf(study->columns, term)) names.push_back(part->name);
    return names;
  });
  expose("termColumn",
         [](const Handle<Study>& study, const std::string& term) { return termColumn(study->columns, term); });
  expose("levelName", [](const Handle<Study>& study, const std::string& term, const std::string& level) {
    const Column column = termColumn(study->columns, term);
    return column.levels[levelIndex(column, level)];
  });
  expose("controlLevel", [](const Handle<Study>& study, const std::string& term) {
    return controlLevel(termColumn(study->columns, term));
  });
  expose("tryEdits", [](const Handle<Study>& study, const Edits& edits) {
    std::vector<Column> columns = study->columns;
    return std::ssize(applyEdits(columns, study->samples, edits));
  });
}

EMSCRIPTEN_BINDINGS(design) {
  exposeHandle<Design>();
  expose("proposeDesign", [](const Handle<Study>& study, const std::vector<RoleChoice>& chosen) {
    return hold(proposeDesign(study->columns, chosen));
  });
  expose("describeDesign", [](const Handle<Design>& design) { return *design; });
  expose("planComparison",
         [](const Handle<Study>& study, const Handle<Design>& design, const ComparisonOptions& options) {
           return planComparison(study->columns, *design, options);
         });
  expose("chooseProtection", [](const Handle<Study>& study, const Handle<Design>& design,
                                const std::optional<std::string>& group, const std::string& batch) {
    return chooseProtection(study->columns, *design, group, columnNamed(study->columns, batch));
  });
  expose("relateColumns", [](const Handle<Study>& study) { return relateColumns(study->columns); });
  expose("relateTo", [](const Handle<Study>& study, const Names& terms, const Names& others) {
    std::vector<ColumnPair> pairs;
    for (const std::string& term : terms) {
      for (const std::string& other : others)
        pairs.push_back(relate(termColumn(study->columns, term), columnNamed(study->columns, other)));
    }
    return pairs;
  });
  expose("crossTable", [](const Handle<Study>& study, const std::string& first, const std::string& second) {
    return crossTable(columnNamed(study->columns, first), columnNamed(study->columns, second));
  });
}

EMSCRIPTEN_BINDINGS(inference) {
  expose("testTerm", [](const Handle<Study>& study, const Handle<SampleSpace>& space, const Comparison& comparison,
                        const TestOptions& options) { return testTerm(*study, *space, comparison, options); });
  expose("correctedForMany", [](const std::vector<TermTest>& tests) { return correctedForMany(tests); });
  expose("summariseShares", [](const Vector& shares, const std::vector<Nature>& natures,
                               const std::vector<TermTest>& tests) { return summariseShares(shares, natures, tests); });
  expose("rankColumns", [](const Handle<Study>& study, const Handle<SampleSpace>& space, const Names& modelled) {
    return rankColumns(*space, study->columns, modelled);
  });
  expose("leadingComponents",
         [](const Handle<SampleSpace>& space, Index count) { return leadingComponents(*space, count); });
}

}  // namespace dpca::bindings
