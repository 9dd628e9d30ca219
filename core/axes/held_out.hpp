#pragma once

#include "core/axes/fit.hpp"
#include "core/base/job.hpp"

namespace dpca {

struct ValidationOptions {
  std::optional<std::string> subject;  ///< A column whose samples stay together in folds and shuffles.
  Index seed = 1;
};

/// The subject's codes, or none.
Codes subjectCodes(const Study& study, const ValidationOptions& options);

/// Each training sample placed on axes that were fitted without it, centre and choice of items
/// included, and turned to match the full axes. Missing for a sample that cannot be held out.
Job<Projection> heldOutScores(const Study& study, std::shared_ptr<const Axes> axes, const ValidationOptions& options);

}  // namespace dpca
