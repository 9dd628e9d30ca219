#include "core/table/write.hpp"

#include <charconv>

#include "core/base/numbers.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"

namespace dpca {
namespace {

constexpr Index kBlocksPerPart = 16;

/// The shortest digits that read back as the same number.
void appendNumber(std::string& text, double value) {
  if (std::isnan(value)) {
    text += "NA";
    return;
  }
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr - digits.data());
}

}  // namespace

std::string safeCell(std::string_view text) {
  const std::string_view start = trim(text).substr(0, 1);
  const bool formula = start.find_first_of("=+-@") == 0 && !looksNumeric(text);
  std::string cell = (formula ? "'" : "") + std::string(text);
  if (cell.find_first_of("\t\r\n\",;") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

Index matrixParts(const Study& study) { return (study.values.count() + kBlocksPerPart - 1) / kBlocksPerPart; }

std::string writeMatrix(const Study& study, Index part) {
  const Blocks& data = study.values;
  const Index first = std::clamp<Index>(part * kBlocksPerPart, 0, data.count());
  Names texts(std::min(kBlocksPerPart, data.count() - first));
  parallelFor(std::ssize(texts), [&](Index k) {
    const Matrix values = data.read(first + k);
    std::string text;
    for (Index i = 0; i < values.rows(); ++i) {
      text += safeCell(study.items->names[data.starts[first + k] + i]);
      for (const double value : values.row(i)) appendNumber(text += '\t', value);
      text += '\n';
    }
    texts[k] = std::move(text);
  });
  std::string all;
  if (part == 0) {
    all = "item";
    for (const std::string& sample : study.samples) all += '\t' + safeCell(sample);
    all += '\n';
  }
  for (const std::string& text : texts) all += text;
  return all;
}

}  // namespace dpca
