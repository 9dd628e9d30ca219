#pragma once

#include "core/base/types.hpp"

namespace dpca {

double normalQuantile(double probability);
double chiSquaredQuantile(double probability, double df);
/// The value that F exceeds with probability `tail`.
double criticalF(double tail, double numeratorDf, double denominatorDf);

}  // namespace dpca
