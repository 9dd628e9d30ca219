#pragma once

#include "core/table/study.hpp"

namespace dpca {

/// Some items' values, to look at.
struct Profiles {
  Matrix values;  ///< items x samples
  Matrix means;   ///< items x the group's levels
};

Profiles itemProfiles(const Study& study, const Indices& items, const Column* group);

}  // namespace dpca
