#include "core/design/protection.hpp"

#include "core/design/confounding.hpp"
#include "core/design/structure.hpp"
#include "core/design/term.hpp"

namespace dpca {

Protection chooseProtection(const std::vector<Column>& columns, const Design& design,
                            const std::optional<std::string>& group, const Column& batch) {
  Protection protection;
  const auto parts = group ? partsOf(columns, *group) : std::vector<const Column*>{};
  for (const Column* part : parts) {
    // Axes may be fitted to the batches themselves, to see what a correction does to them.
    if (part != &batch || !batch.technical) protection.studied.push_back(part->name);
  }
  protection.keep = protection.studied;
  for (size_t j = 0; j < columns.size(); ++j) {
    const Column& column = columns[j];
    const bool studied = design.roles[j].role == Role::studied;
    const bool background =
        design.roles[j].role == Role::allowed && !column.technical && contains(design.factors, column.name);
    if (!(studied || background) || !isReplicated(column) || &column == &batch || contains(parts, &column)) continue;
    // Levels that each lie within a batch, or only divide the groups, would take the batch effect with them.
    const auto divides = [&](const Column* other) { return determines(column, *other) && !determines(*other, column); };
    if (divides(&batch) || std::ranges::any_of(parts, divides)) continue;
    protection.studied.push_back(column.name);
    const auto fixes = [&](const Column* other) { return determines(*other, column); };
    if (!contains(column.codes, kNone) && !fixes(&batch) && std::ranges::none_of(parts, fixes))
      protection.keep.push_back(column.name);
  }
  return protection;
}

}  // namespace dpca
