#pragma once

#include "core/design/comparison.hpp"
#include "core/table/study.hpp"

namespace dpca {

/// The study less the fitted effects of the columns that are allowed for, in a model that holds the
/// term too (as in ASCA+; Thiel et al. 2017). The term may be empty.
///
/// Only `training` shapes the fit; of other samples it reads just the columns that are allowed for.
/// Such a sample of a new unit is centred on that unit's own mean, and one of another new level is
/// left alone. A column that would leave nothing of the term is passed over.
Study adjust(Study study, const Comparison& comparison, const Indices& training);

/// The columns that `adjust` takes out.
Names adjustedFor(const std::vector<Column>& columns, const Comparison& comparison, const Indices& training);

}  // namespace dpca
