#pragma once

// A term is a column, or a crossing of several: "sex:time".
#include "core/design/column.hpp"

namespace dpca {

/// The columns that a term names. Throws if the sheet lacks one.
std::vector<const Column*> partsOf(const std::vector<Column>& columns, std::string_view term);

/// The term as one column. A crossing has a level for each combination that occurs.
Column termColumn(const std::vector<Column>& columns, std::string_view term);

/// samples x regressors, without an intercept. A factor's effects sum to zero. A sample that lacks
/// the value stays in: its row is the mean, and a last regressor gives such samples their own shift.
Matrix regressors(const Column& column);

/// Those of each part, and their products: a main effect is then a mean over the other's levels.
Matrix crossingRegressors(const std::vector<const Column*>& parts);

}  // namespace dpca
