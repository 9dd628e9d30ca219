#pragma once

#include "core/variance/likelihood.hpp"

namespace dpca {

struct RemlStep {
  Vector change;     ///< Per term. theta + change is nowhere negative.
  double slope = 0;  ///< The criterion's derivative along it.
  double reach = 0;  ///< The largest change, in units of its term's scale.
  bool newton = false;
};

/// Newton's step near an optimum. Elsewhere Fisher scoring's, which solves a balanced design at once.
RemlStep chooseStep(const RemlDerivatives& derivatives, const Vector& theta, double df);

}  // namespace dpca
