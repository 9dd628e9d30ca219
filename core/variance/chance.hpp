#pragma once

#include "core/base/job.hpp"
#include "core/prepare/correct.hpp"
#include "core/variance/pvca.hpp"

namespace dpca {

/// The share of each term that only one shuffle of the sheet in twenty exceeds.
struct ChanceShares {
  Vector whole;
  Vector classic;  ///< Empty where the design is too large to refit every component each time.
  Index shuffles = 0;
};

struct ChanceOptions {
  double threshold = 0.6;
  Form form = Form::correlation;
  Index seed = 1;
};

/// `study` and `space` are before correction. With one, samples are shuffled within batches and
/// it is repeated, so the marks include what it invents. Each method has its own model.
Job<ChanceShares> chanceShares(const Study& study, const std::shared_ptr<const SampleSpace>& space, const Model& whole,
                               const std::optional<Model>& classic, const std::optional<CorrectOptions>& correction,
                               const ChanceOptions& options);

}  // namespace dpca
