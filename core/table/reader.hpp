#pragma once

#include "core/base/numbers.hpp"
#include "core/table/rows.hpp"
#include "core/table/table.hpp"

namespace dpca {

struct ReadOptions {
  Decimal decimal = Decimal::automatic;
};

/// Reads a table from UTF-8 text that comes in chunks. How it is cut makes no difference.
class TableReader {
 public:
  explicit TableReader(std::string file, ReadOptions options = {});

  void feed(std::string_view chunk);
  Table finish();

 private:
  void drain(bool complete);
  void begin(Head head);

  void parse(std::span<const Record> records);
  void enforceLimits(Index newRows) const;

  ReadOptions options_;
  Table table_;
  Names header_;
  std::vector<Matrix> blocks_;
  std::string pending_;
  size_t drainAt_, batchBytes_ = 0;
  Index line_ = 1, statedRows_ = kNone;
  std::int64_t bytes_ = 0, skippedBytes_ = 0, textBytes_ = 0;
  RowSyntax syntax_{};  ///< Its delimiter is zero until the head has been read.
};

Table readTable(std::string file, std::string_view text, ReadOptions options = {});

}  // namespace dpca
