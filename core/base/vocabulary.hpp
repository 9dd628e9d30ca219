#pragma once

// What common headings and level names mean. All of it only picks defaults, which the user sees.
#include "core/base/types.hpp"

namespace dpca {

/// A column of an expression file that describes items, even if it is numeric.
bool isAnnotationHeading(std::string_view heading);
/// A column that holds the samples' names.
bool isSampleHeading(std::string_view heading);
/// A column that holds the study's groups.
bool isGroupHeading(std::string_view heading);
/// A column that says how samples were processed, not what they are.
bool isTechnicalHeading(std::string_view heading);
/// A column that says which individual a sample came from.
bool isSubjectHeading(std::string_view heading);
/// A column that holds a measured quantity, even if its values repeat.
bool isCovariateHeading(std::string_view heading);
/// The whole heading is one that belongs in a sheet, not among measurements.
bool isDesignHeading(std::string_view heading);
bool isControlLevel(std::string_view level);
/// A row that a read counter adds, such as "__no_feature".
bool isSummaryRow(std::string_view item);
/// An item name such as "2-Mar", which Excel makes of MARCH2.
bool looksLikeExcelDate(std::string_view item);
bool namesAUnit(std::string_view item);

}  // namespace dpca
