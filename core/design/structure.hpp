#pragma once

// What the way in which a column divides the samples says about it.
#include "core/design/column.hpp"

namespace dpca {

/// A factor with at most three levels for every four samples.
bool isReplicated(const Column& column);

bool groupsAlike(const Column& one, const Column& other);

/// Whether each level of the column lies within one group, and every group has several.
bool liesWithin(const Column& column, const Column& groups);

/// Whether its levels each have about one sample of several groups.
bool pairs(const Column& column, const Column& groups);

/// The columns whose combinations are this one's levels, as dose and time are dose_time's; or none.
Names spelledOutOf(const Column& column, const std::vector<Column>& columns);

/// Whether a column that divides the samples as the groups do is only another name for them.
bool restates(const Column& column, const Column& groups);

/// Whether the samples that share a level are not independent tests of these groups.
bool isUnitFor(const Column& column, const Column& groups, const std::vector<Column>& columns);

/// Makes factors of the columns of whole numbers that are shaped like units, whatever their headings.
void recogniseNumberedUnits(std::vector<Column>& columns);

}  // namespace dpca
