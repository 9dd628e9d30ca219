#include "core/table/study.hpp"

#include "core/base/text.hpp"

namespace dpca {

Study withItems(Study study, const Indices& items) {
  if (std::ssize(items) == study.values.items()) return study;
  Items kept{.names = pick(study.items->names, items)};
  if (!study.items->genes.empty()) kept.genes = pick(study.items->genes, items);
  for (const TextColumn& column : study.items->annotations)
    kept.annotations.push_back({column.name, pick(column.cells, items)});
  study.items = std::make_shared<const Items>(std::move(kept));
  study.values = selectItems(study.values, items);
  if (study.probes) {
    Indices rows;
    Indices starts{0};
    for (const Index i : items) {
      for (Index row = study.probes->starts[i]; row < study.probes->starts[i + 1]; ++row) rows.push_back(row);
      starts.push_back(std::ssize(rows));
    }
    study.probes = std::make_shared<const Probes>(Probes{selectItems(study.probes->values, rows), starts});
  }
  return study;
}

Indices findItems(const Study& study, const std::string& query, Index most) {
  const std::string wanted = fold(query);
  Indices exact;
  Indices partial;
  for (Index i = 0; i < study.values.items() && !wanted.empty(); ++i) {
    bool equal = false;
    bool holds = false;
    const auto look = [&](const std::string& text) {
      const std::string folded = fold(text);
      equal |= folded == wanted;
      holds |= folded.find(wanted) != std::string::npos;
    };
    look(study.items->names[i]);
    for (const TextColumn& column : study.items->annotations) look(column.cells[i]);
    if (holds) (equal ? exact : partial).push_back(i);
  }
  exact.insert(exact.end(), partial.begin(), partial.end());
  exact.resize(std::min(std::ssize(exact), most));
  return exact;
}

}  // namespace dpca
