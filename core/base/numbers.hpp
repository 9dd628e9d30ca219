#pragma once

// Numbers as people write them.
#include "core/base/types.hpp"

namespace dpca {

BOOST_DEFINE_ENUM_CLASS(Decimal, automatic, point, comma)

bool isMissingWord(std::string_view cell);

/// A cell's value: missing, infinite or finite. Nothing if it is a word. With `grouped`, the other
/// mark may separate thousands.
std::optional<double> parseNumber(std::string_view cell, char decimalMark = '.', bool grouped = false);

/// Whether a cell is a number, not a missing one, under either decimal mark.
bool looksNumeric(std::string_view cell);

/// Gathers what cells say about their decimal mark.
class DecimalEvidence {
 public:
  /// True if this is the first cell that could be read in two ways, as "1,234" can.
  bool add(std::string_view cell);
  /// The mark that some cell proves, or zero.
  [[nodiscard]] char proven() const;
  /// The mark to read with, or zero if the cells leave that open and it matters.
  [[nodiscard]] char mark(char delimiter) const;

 private:
  Index points_ = 0, commas_ = 0, doubtfulPoints_ = 0, doubtfulCommas_ = 0, smallIntegers_ = 0;
};

}  // namespace dpca
