#include "core/prepare/probes.hpp"

#include <unordered_map>

#include "core/base/parallel.hpp"
#include "core/base/say.hpp"
#include "core/base/summaries.hpp"

namespace dpca {

Study summariseProbes(Study study) {
  const Names& genes = study.items->genes;
  if (genes.empty()) throw InputError(say("noProbes"));
  std::unordered_map<std::string_view, Index> indexOf;
  Codes codes;
  for (const std::string& gene : genes) codes.push_back(indexOf.try_emplace(gene, std::ssize(indexOf)).first->second);
  const auto rowsOf = members(codes, std::ssize(indexOf));

  // Blocks of whole genes, so that a gene's probes are always read together.
  const Index n = study.values.samples;
  const Indices starts = blockStarts(std::ssize(rowsOf), n * (study.values.items() / std::ssize(rowsOf)));
  Indices probeStarts{0};
  Indices firstRows;
  Indices position(genes.size());
  for (const Indices& rows : rowsOf) {
    for (Index p = 0; p < std::ssize(rows); ++p) position[rows[p]] = probeStarts.back() + p;
    probeStarts.push_back(probeStarts.back() + std::ssize(rows));
    firstRows.push_back(rows[0]);
  }
  std::vector<Matrix> probes(starts.size() - 1);
  for (size_t k = 0; k < probes.size(); ++k) probes[k].resize(probeStarts[starts[k + 1]] - probeStarts[starts[k]], n);
  forEachBlock(study.values, [&](Matrix& values, Index first) {
    for (Index i = 0; i < values.rows(); ++i) {
      const Index k = std::ranges::upper_bound(starts, codes[first + i]) - starts.begin() - 1;
      probes[k].row(position[first + i] - probeStarts[starts[k]]) = values.row(i);
    }
  });
  std::vector<Matrix> summaries(probes.size());
  parallelFor(std::ssize(probes), [&](Index k) {
    summaries[k].resize(starts[k + 1] - starts[k], n);
    for (Index gene = starts[k]; gene < starts[k + 1]; ++gene) {
      const auto rows = probes[k].middleRows(probeStarts[gene] - probeStarts[starts[k]], std::ssize(rowsOf[gene]));
      for (Index j = 0; j < n; ++j) summaries[k](gene - starts[k], j) = trimmedMean(rows.col(j));
    }
  });

  Items items{.names = pick(genes, firstRows)};
  for (const TextColumn& column : study.items->annotations)
    items.annotations.push_back({column.name, pick(column.cells, firstRows)});
  study.items = std::make_shared<const Items>(std::move(items));
  study.values = storeBlocks(std::move(summaries), n);
  study.probes = std::make_shared<const Probes>(Probes{storeBlocks(std::move(probes), n), std::move(probeStarts)});
  return study;
}

}  // namespace dpca
