#pragma once

// What common headings and level names mean. All of it only picks defaults, which the user sees.
#include "core/base/types.hpp"

namespace dpca {

/// A column of an expression file that describes items, even if it is numeric.
bool isAnnotationHeading(std::string_view heading);
/// The same, or a column that is no sample for another reason, such as "Total".
bool describesItems(std::string_view heading);
/// A column that holds the samples' names.
bool isSampleHeading(std::string_view heading);
/// A column that holds the items' names.
bool isItemHeading(std::string_view heading);
/// A column that holds gene symbols.
bool isSymbolHeading(std::string_view heading);
/// A column that holds the rows' names, be they items or samples.
bool isNameHeading(std::string_view heading);
/// A column that holds the study's groups.
bool isGroupHeading(std::string_view heading);
/// A column that says how samples were processed, not what they are.
bool isTechnicalHeading(std::string_view heading);
/// A column that says which individual a sample came from.
bool isSubjectHeading(std::string_view heading);
/// The same, or another thing whose samples are not independent, such as a cage.
bool isUnitHeading(std::string_view heading);
/// A column that a study may be about: its groups, their subtypes, a time or a dose.
bool isStudiedHeading(std::string_view heading);
/// A column that says what the subjects were like anyway, such as their sex.
bool isBackgroundHeading(std::string_view heading);
/// A column that may only say in other words what another does.
bool isRestatingHeading(std::string_view heading);
/// A column whose numbers are only labels.
bool isLabelHeading(std::string_view heading);
/// A column that holds a measured quantity, even if its values repeat.
bool isCovariateHeading(std::string_view heading);
/// The same, where the heading could also be a gene's name.
bool isTraitHeading(std::string_view heading);
/// A heading that belongs in a sheet, not among measurements.
bool isDesignHeading(std::string_view heading);
bool isControlLevel(std::string_view level);
/// A row that a read counter or a person adds, such as "__no_feature" or "Total".
bool isSummaryRow(std::string_view item);

/// An item name such as "2-Mar", which Excel makes of MARCH2.
bool looksLikeExcelDate(std::string_view item);
/// By its unit, or as a common one.
bool namesAClinicalVariable(std::string_view item);

}  // namespace dpca
