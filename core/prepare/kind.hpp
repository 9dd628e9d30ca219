#pragma once

#include "core/prepare/survey.hpp"
#include "core/table/study.hpp"

namespace dpca {

/// logged: logs already, with zeros for what was not measured.
BOOST_DEFINE_ENUM_CLASS(Preparation, automatic, none, counts, intensities, proteomics, logged, clinical, konishi)

BOOST_DEFINE_ENUM_CLASS(ValueScale, logarithmic, raw, other)

/// The preparation that the kind of data calls for. Never automatic or konishi.
Preparation recognise(const Study& study, const Survey& seen);

/// Refuses values that would swamp the rest: a code for "missing", or a few too large for the logs around them.
void requireNoStrays(const Study& study, const Survey& seen, Preparation recognised);
ValueScale scaleOf(Preparation recognised, const Survey& seen);

}  // namespace dpca
