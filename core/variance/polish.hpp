#pragma once

#include "core/variance/likelihood.hpp"

namespace dpca {

/// Finishes a search where the residual is a vanishing part of the variance. There the derivatives
/// have no digits left, so this searches one direction at a time, on values from a QR decomposition,
/// which loses only the root of what Omega loses. Sets the point's theta, value and squares; it
/// stays as it is if there is no residual at all.
void polish(const RemlDesign& design, const Matrix& responses, RemlPoint& point);

}  // namespace dpca
