#pragma once

#include <string_view>

namespace dpca {

/// Whether a file's start looks more like measurements than another's does, so that two files can
/// come in either order.
bool looksMoreLikeMatrix(std::string_view start, std::string_view otherStart);

}  // namespace dpca
