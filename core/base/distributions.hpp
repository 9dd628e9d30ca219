#pragma once

#include "core/base/types.hpp"

namespace dpca {

double normalQuantile(double probability);
double chiSquaredQuantile(double probability, double df);
/// The probabilities of a larger value.
double normalTail(double z);
double fTail(double f, double numeratorDf, double denominatorDf);
/// The value that F exceeds with probability `tail`.
double criticalF(double tail, double numeratorDf, double denominatorDf);

}  // namespace dpca
