#pragma once

#include "core/base/types.hpp"

/// Stated for users in docs/input.md.
namespace dpca::limits {

constexpr std::int64_t kValues = 300'000'000;
constexpr Index kItems = 1'000'000;
constexpr Index kSamples = 20'000;
constexpr Index kSmallerSide = 5'000;
/// Room beyond these for annotation columns, which the reader cannot yet tell from samples.
constexpr Index kAnnotations = 500;

constexpr std::int64_t kMegabyte = 1 << 20;
constexpr std::int64_t kLineBytes = 32 * kMegabyte;
constexpr std::int64_t kHeadBytes = 96 * kMegabyte;
constexpr std::int64_t kSkippedBytes = 64 * kMegabyte;
constexpr std::int64_t kTextBytes = 512 * kMegabyte;
constexpr std::int64_t kFileBytes = 8192 * kMegabyte;
constexpr std::int64_t kSheetBytes = 32 * kMegabyte;
constexpr Index kSheetRows = 100'000;
constexpr Index kSheetColumns = 1'000;

}  // namespace dpca::limits
