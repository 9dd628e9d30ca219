#pragma once

#include "core/design/model.hpp"

namespace dpca {

/// The inner products of the covariance patterns that some groupings make, after the fixed effects.
Matrix patternProducts(const std::vector<Codes>& groupings, const Matrix& fixed);

/// Per term: whether it adds a covariance pattern that the residual and simpler terms cannot make.
/// Simpler means a main effect, then fewer levels, then smaller cells. Terms that are equally
/// simple and depend on each other all go, so neither order nor names decide.
std::vector<bool> estimableTerms(const std::vector<Term>& terms, const Matrix& fixed);

}  // namespace dpca
