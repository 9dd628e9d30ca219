#pragma once

#include "core/table/study.hpp"

namespace dpca {

/// `reference` is Konishi's remedy: each batch is centred on its own controls.
BOOST_DEFINE_ENUM_CLASS(Correction, combat, linear, reference)

struct CorrectOptions {
  Correction method = Correction::combat;
  std::string batch;
  Names keep;                                 ///< Columns whose effects are not to be taken for the batch's.
  Names guarded;                              ///< A batch that is inseparable from one of these is refused.
  Names givenUp;                              ///< From one of these, it is corrected with a warning.
  bool meanOnly = false;                      ///< ComBat leaves the spreads alone.
  std::optional<std::string> referenceBatch;  ///< It stays as it is, and the others move to it.
  std::optional<std::string> group, control;  ///< The controls, for `reference`.
};

/// What a method reads, and what may be assumed of it.
struct CorrectionTraits {
  bool usesKeep = false, usesControls = false, usesMeanOnly = false;
  bool linear = false;  ///< Without gaps, it is one linear map of every item's values.
};

CorrectionTraits traitsOf(Correction method);

/// The same items and samples, on the same scale, without the batch effect.
Study correct(Study study, const CorrectOptions& options);

/// Whether the correction looks at any column but the batch.
bool seesLabels(const CorrectOptions& options);

}  // namespace dpca
