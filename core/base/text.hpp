#pragma once

#include "core/base/types.hpp"

namespace dpca {

inline bool isDigit(char c) { return c >= '0' && c <= '9'; }
std::string_view trim(std::string_view text);
bool isUtf8(std::string_view text);
/// Lower case, trimmed, with each run of spaces as one.
std::string fold(std::string_view text);
/// As fold, after Unicode's NFKC, under which names that look alike are alike. The core has no
/// Unicode tables, so the host lends that. It is called on the thread that called the core.
std::string canonical(std::string_view text);
using Normaliser = std::string (*)(std::string_view);
void setNormaliser(Normaliser normaliser);
/// Lower case, letters and digits only.
std::string squeeze(std::string_view text);
/// The lower-case words of a heading: "MS_batch2" and "msBatch" have "ms" and "batch".
Names words(std::string_view text);
/// Whether `word` is in a space-separated list.
bool isOneOf(std::string_view word, std::string_view list);
bool hasWord(std::string_view heading, std::string_view list);
/// Compares runs of digits as numbers: "2 h" comes before "10 h".
bool naturalLess(std::string_view a, std::string_view b);

// For messages.
std::string quote(std::string_view text);
std::string formatNumber(double value);

}  // namespace dpca
