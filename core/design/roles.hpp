#pragma once

// The design: what part each column of the sheet plays. Every analysis reads this one proposal.
#include "core/design/column.hpp"

namespace dpca {

/// A unit, such as a subject or a cage, is what was replicated: its samples are not independent.
BOOST_DEFINE_ENUM_CLASS(Role, studied, allowed, unit, ignored)

struct RoleChoice {
  std::string column;
  Role role = Role::studied;
};

struct ColumnRole {
  std::string column;
  Role role = Role::ignored;
  bool technical = false;
  bool chosen = false;
  Message why;
};

struct Design {
  std::vector<ColumnRole> roles;            ///< Per column.
  std::optional<std::string> group, batch;  ///< The likeliest of each.
  Names factors;                            ///< What the variance is shared among.
};

/// Structure decides first, and headings second. `chosen` overrules both.
Design proposeDesign(const std::vector<Column>& columns, const std::vector<RoleChoice>& chosen = {});

}  // namespace dpca
