#pragma once

// Designed PCA (Konishi 2015): which samples shape the axes, and how.
#include "core/table/study.hpp"

namespace dpca {

BOOST_DEFINE_ENUM_CLASS(Representative, mean, trimmed, median, samples)
BOOST_DEFINE_ENUM_CLASS(Decomposition, svd, l1, robpca)

struct AxesOptions {
  std::optional<std::string> group;      ///< A term. Unset: ordinary PCA.
  std::optional<std::string> reference;  ///< The level at the centre. Unset: the mean of the samples.
  Representative representative = Representative::mean;
  Names holdOut;                     ///< Levels that shape nothing.
  Names bySamples;                   ///< Levels that train with their single samples.
  std::optional<double> anova;       ///< Keep the items whose p-value is below this.
  std::optional<bool> unitVariance;  ///< Unset: if the study's units are mixed.
  Decomposition decomposition = Decomposition::svd;
  std::optional<Index> maxAxes;
  std::optional<bool> trend;  ///< The groups' numbers are fitted as a slope. Unset: if they are a covariate.
};

/// The options, with names looked up.
struct Plan {
  AxesOptions options;
  Names levels;
  Indices training;  ///< The samples that shape the axes.
  Codes groups;      ///< Per sample; kNone for one outside the training set or without a group.
  Index reference = kNone;
  bool unitVariance = false;
  /// Per sample, for a trend; else empty. The groups are then its lower and upper half.
  Vector trend;

  /// The samples behind each row of the training set T.
  [[nodiscard]] std::vector<Indices> trainingRows() const;
  /// The samples whose mean is the centre.
  [[nodiscard]] Indices centreSamples() const;
  [[nodiscard]] Plan without(const Indices& samples) const;
};

Plan planAxes(const Study& study, const AxesOptions& options);

}  // namespace dpca
