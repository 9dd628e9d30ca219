#pragma once

// Axes on their own, for another study's samples. docs/formats.md describes the file.
#include "core/axes/classify.hpp"
#include "core/prepare/prepare.hpp"

namespace dpca {

struct SavedAxes {
  Names items;
  Recipe preparation;
  Frame frame;
  Vector singularValues, share;
  Landmarks landmarks;
  std::optional<std::string> reference;  ///< The group at the centre.
  /// Whether a training row or the centre is one sample, whose values can then be worked out.
  bool holdsSingleSamples = false;
};

SavedAxes saveAxes(const Prepared& prepared, const Axes& axes, const Landmarks& landmarks);

/// Throws unless every part has the size that the others imply.
void checkAxes(const SavedAxes& saved);

/// Refuses a study that lacks too many items or, if `checkScale`, is on another scale.
Study prepareForAxes(Study study, const SavedAxes& saved, bool checkScale);

struct PlaceOptions {
  /// The later study's own controls, to centre on instead of the stored centre.
  std::optional<std::string> group, reference;
};

struct Placement {
  Projection projection;
  Landmarks landmarks;  ///< As seen from the centre that was used.
  Classification classification;
  Index itemsFound = 0;
  Messages notes;
};

/// `study` is from prepareForAxes.
Placement placeSamples(const Study& study, const SavedAxes& saved, const PlaceOptions& options);

}  // namespace dpca
