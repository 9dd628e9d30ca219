#pragma once

#include "core/design/column.hpp"
#include "core/table/arrange.hpp"

namespace dpca {

/// The probe-level rows behind summarised items.
struct Probes {
  Blocks values;   ///< Block k holds the probes of the items of the study's block k, item by item.
  Indices starts;  ///< Each item's first probe, then the probe count.
};

/// Measurements with their design. Every step from joining to correction gives one. Copies are cheap.
struct Study {
  Blocks values;
  std::shared_ptr<const Items> items;
  Names samples;
  std::vector<Column> columns;
  Origin origin;
  bool unitVariance = false;  ///< The items are in mixed units, so analyses scale each.
  std::shared_ptr<const Probes> probes;
  Messages notes;  ///< Every decision taken on the way, for the user.
};

/// The study with only these items, which must ascend.
Study withItems(Study study, const Indices& items);

/// The items whose name or annotation holds `query`, exact matches first.
Indices findItems(const Study& study, const std::string& query, Index most);

}  // namespace dpca
