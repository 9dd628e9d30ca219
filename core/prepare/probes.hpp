#pragma once

#include "core/table/study.hpp"

namespace dpca {

/// One item per gene: the trimmed mean of the rows that share its name. The rows stay with the
/// study, for the two-way ANOVA.
Study summariseProbes(Study study);

}  // namespace dpca
