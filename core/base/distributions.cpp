#include "core/base/distributions.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/normal.hpp>

namespace dpca {
namespace {

namespace math = boost::math;
// WebAssembly emulates long double in software.
using Policy = math::policies::policy<math::policies::promote_double<false>,
                                      math::policies::overflow_error<math::policies::ignore_error>>;

}  // namespace

double normalQuantile(double probability) {
  return math::quantile(math::normal_distribution<double, Policy>(), probability);
}

double chiSquaredQuantile(double probability, double df) {
  return math::quantile(math::chi_squared_distribution<double, Policy>(df), probability);
}

double normalTail(double z) { return math::cdf(math::complement(math::normal_distribution<double, Policy>(), z)); }

double fTail(double f, double numeratorDf, double denominatorDf) {
  return math::cdf(math::complement(math::fisher_f_distribution<double, Policy>(numeratorDf, denominatorDf), f));
}

double criticalF(double tail, double numeratorDf, double denominatorDf) {
  return math::quantile(
      math::complement(math::fisher_f_distribution<double, Policy>(numeratorDf, denominatorDf), tail));
}

}  // namespace dpca
