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

/// Which of the options a method reads.
struct CorrectionTraits {
  bool usesKeep = false, usesControls = false, usesMeanOnly = false;
};

CorrectionTraits traitsOf(Correction method);

/// The same items and samples, on the same scale, without the batch effect. The `unknown` samples,
/// and those that lack a kept column's value, shape nothing: they are corrected by their batch alone.
Study correct(Study study, const CorrectOptions& options, const Indices& unknown = {});

}  // namespace dpca
