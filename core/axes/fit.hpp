#pragma once

#include "core/axes/plan.hpp"
#include "core/inference/overview.hpp"

namespace dpca {

/// What places a sample: score = loadings' ((x - centre) / scale) / sqrt(its count of values).
struct Frame {
  Vector centre, scale;  ///< Per item.
  Matrix loadings;       ///< items x axes, orthonormal: the paper's V_T.
};

struct Axes {
  Plan plan;
  Indices items;  ///< Those of the study that are used, ascending.
  Frame frame;
  Vector singularValues;
  Vector share;  ///< d^2 over the training set's sum of squares.
  Index trainingRows = 0;
};

Axes fitAxes(const Study& study, const Plan& plan);

/// items x axes: the paper's Z_i.
Matrix itemScores(const Axes& axes);

struct Projection {
  Matrix scores;    ///< samples x axes: the paper's Z_s.
  Vector coverage;  ///< Per sample: the share of the items that it has.
  Vector offAxis;   ///< Per sample: the root mean square of what the axes do not show.
};

/// `values` has the frame's items, in its order.
Projection project(const Frame& frame, const Blocks& values);

/// The largest principal component of what the first axis leaves, to draw a lone axis against.
Ordination remainingComponent(const Study& study, const Axes& axes);

}  // namespace dpca
