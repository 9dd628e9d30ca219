#pragma once

// Delimited text: records, and the fields in them.
#include "core/base/message.hpp"

namespace dpca {

struct Record {
  std::string_view text;  ///< Without its line end.
  Index line = 1;
};

/// Walks over the whole records of a text. Any line end works, and a quoted field may span lines.
struct RecordCursor {
  std::string_view rest;
  Index line = 1;
  bool complete = true;  ///< False if more text may follow.
  char delimiter = 0;    ///< Zero while unknown.

  std::optional<Record> next();
};

/// Whether a record holds only separators, spaces and empty quotes.
bool isBlank(std::string_view record);

/// Walks over the fields of a record. A space as the delimiter stands for any run of spaces.
class FieldCursor {
 public:
  FieldCursor(std::string_view record, char delimiter);

  [[nodiscard]] bool done() const { return at_ > record_.size(); }
  /// The record from the next field on, for a caller that parses in place and then calls skip.
  [[nodiscard]] std::string_view rest() const { return {record_.data() + at_, record_.size() - at_}; }
  void skip(size_t length) { at_ += length + 1; }
  /// Unquoted and trimmed.
  std::string next();

 private:
  std::string_view record_;
  char delimiter_;
  size_t at_ = 0;
};

/// Stops a little past the widest table that is allowed.
Names splitFields(std::string_view record, char delimiter);

}  // namespace dpca
