#pragma once

#include "core/variance/components.hpp"
#include "core/variance/shares.hpp"

namespace dpca {

/// Classic PVCA (Li, Bushel, Chu and Wolfinger 2009). Shares follow Model::shareNames.
struct Pvca {
  Index components = 0;
  double covered = 0;   ///< The kept components' share of all variance.
  Vector shares;        ///< Rescaled to sum to one over the kept components.
  Vector weights;       ///< Per component: its share of all variance.
  Matrix perComponent;  ///< components x shares
  Matrix running;       ///< components x shares: the answer if only so many were kept.
  Vector criteria;      ///< Per component, as RemlFit::criterion.
  Indices unconverged;  ///< Components whose fit did not converge.
  Index evaluations = 0;
};

/// Keeps components until they pass `threshold` of the variance, and at least three.
Pvca classicPvca(const Components& components, const Model& model, double threshold, const RemlOptions& options = {});

/// The same with nearly all components, so that `running` gives the answer at every threshold.
Pvca pvcaByThreshold(const Components& components, const Model& model, double threshold);

/// A factor's share, counted with and without the interactions that it is part of.
struct FactorShare {
  std::string name;
  Names columns;  ///< Several, if they group the samples alike.
  double alone = 0, withInteractions = 0;
  bool interacts = false;  ///< The two differ by half a point or more.
};

struct WholeMatrix {
  Vector shares;
  std::vector<FactorShare> factors;  ///< Largest first.
  bool converged = true;
  double criterion = kMissing;  ///< As RemlFit::criterion, for one item.
};

/// One REML fit to all items, with the variance ratios shared and a mean for each item. The model has every sample.
WholeMatrix wholeMatrix(const Responses& responses, const Model& model, const RemlOptions& options = {});

/// The same, while another thread decomposes the components: both are long and neither divides.
WholeMatrix wholeAlongside(const Responses& responses, const Model& model, const Components& components);

}  // namespace dpca
