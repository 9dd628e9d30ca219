#pragma once

// The heads of formats that announce themselves.
#include "core/table/head.hpp"

namespace dpca {

/// Each fills in `head` from the non-blank records and returns the index of the first data record,
/// or kNone if the records end first.
Index readGctHead(std::string_view file, std::span<const Record> records, Head& head);
Index readGeoHead(std::span<const Record> records, Head& head);

}  // namespace dpca
