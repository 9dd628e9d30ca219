#pragma once

#include "core/base/blocks.hpp"

namespace dpca {

/// Two linear models of some observations: without the term, and with it.
struct Hypothesis {
  Codes blocks;       ///< As for LinearModel.
  Matrix null, term;  ///< observations x regressors
};

struct Evidence {
  double broad = 1;  ///< The p-value of all items together.
  double few = 1;    ///< That of the strongest items, after allowing for their number.
};

/// `data` is items x observations. `shared`, unless it is empty, is a factor of its cross-product,
/// which the broad test then uses instead of forming its own. Without `byItem` the data are not read.
Evidence testStratum(const Blocks& data, const Matrix& shared, bool byItem, const Hypothesis& hypothesis, Index seed);

}  // namespace dpca
