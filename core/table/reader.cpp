#include "core/table/reader.hpp"

#include "core/base/blocks.hpp"
#include "core/base/parallel.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/table/first_rows.hpp"
#include "core/table/limits.hpp"
#include "core/table/sheet.hpp"

namespace dpca {
namespace {

constexpr size_t kLeastBatchBytes = limits::kMegabyte;

std::int64_t megabytes(std::int64_t bytes) { return bytes / limits::kMegabyte; }

}  // namespace

TableReader::TableReader(std::string file, ReadOptions options)
    : options_(options), table_{.file = std::move(file)}, drainAt_(kLeastBatchBytes) {}

void TableReader::feed(std::string_view chunk) {
  bytes_ += std::ssize(chunk);
  if (bytes_ > limits::kFileBytes)
    throw InputError(say(Place{table_.file}, "fileTooLong", megabytes(limits::kFileBytes)));
  pending_ += chunk;
  if (pending_.size() < drainAt_) return;
  drain(false);
  // What is left is scanned again, so wait until it has doubled.
  drainAt_ = std::max({kLeastBatchBytes, batchBytes_, 2 * pending_.size()});
}

Table TableReader::finish() {
  drain(true);
  if (statedRows_ != kNone && statedRows_ != table_.rows()) {
    throw InputError(say(Place{table_.file, 2}, "cutShort", statedRows_, table_.rows()));
  }
  table_.values = std::make_shared<const std::vector<Matrix>>(std::move(blocks_));
  return std::move(table_);
}

void TableReader::drain(bool complete) {
  if (syntax_.delimiter == 0) {
    auto head = readHead(table_.file, pending_, complete);
    if (!head && std::ssize(pending_) > limits::kHeadBytes) {
      throw InputError(say(Place{table_.file}, "noTable", megabytes(limits::kHeadBytes)));
    }
    if (!head) return;
    begin(std::move(*head));
  }
  // Blocks have a fixed height, so that sums over them do not depend on how the text was cut.
  const size_t height = blockRows(table_.slots);
  RecordCursor cursor{.rest = pending_, .line = line_, .complete = complete, .delimiter = syntax_.delimiter};
  RecordCursor resume = cursor;
  std::vector<Record> records;
  std::int64_t skipped = 0;
  while (const auto record = cursor.next()) {
    if (isSkipped(record->text, syntax_.delimiter)) {
      skipped += std::ssize(record->text) + 1;
    } else {
      records.push_back(*record);
    }
    if (records.size() % height != 0) continue;
    resume = cursor;
    skippedBytes_ += std::exchange(skipped, 0);
  }
  if (std::ssize(cursor.rest) > limits::kLineBytes) {
    throw InputError(say(Place{table_.file, cursor.line}, "lineTooLong", megabytes(limits::kLineBytes)));
  }
  if (skippedBytes_ + skipped > limits::kSkippedBytes) {
    throw InputError(say(Place{table_.file, cursor.line}, "tooMuchSkipped", megabytes(limits::kSkippedBytes)));
  }
  enforceLimits(std::ssize(records));
  parse(std::span(records).first(complete ? records.size() : records.size() / height * height));
  line_ = resume.line;
  pending_.erase(0, pending_.size() - resume.rest.size());
}

void TableReader::begin(Head head) {
  const std::string& file = table_.file;
  if (head.body.empty() && head.format == Format::geo) {
    throw InputError(say(Place{file, head.headerLine}, "geoEmpty"));
  }
  if (head.body.empty()) throw InputError(say(Place{file, head.headerLine}, "noRows"));
  if (head.header.size() < 2) {
    throw InputError(say(Place{file, head.headerLine}, "oneColumn"));
  }
  if (head.format == Format::plain)
    takeSampleRows(
        head, head.body.size() > kFewItems || pending_.size() > 2 * kFewItems * head.body.back().record.text.size());
  for (Index j = 0; j < std::ssize(head.header); ++j) {
    requireUtf8(head.header[j], file, head.headerLine, j + 1);
    TableColumn& column = table_.columns.emplace_back(TableColumn{.heading = head.header[j]});
    const bool announced = head.format != Format::plain;
    if (announced ? j >= head.textColumns : startsNumeric(head, file, j, column)) column.slot = table_.slots++;
  }
  syntax_ = chooseSyntax(head, table_, options_.decimal);
  table_.format = head.format;
  table_.headerLine = head.headerLine;
  table_.addedCells = head.addedCells;
  table_.textColumns = head.textColumns;
  table_.sampleRows = std::move(head.sampleRows);
  table_.notes.insert(table_.notes.begin(), head.notes.begin(), head.notes.end());
  header_ = std::move(head.header);
  statedRows_ = head.statedRows;

  // Enough text to give every thread a few blocks, and little enough to stay in the cache.
  batchBytes_ =
      std::min<std::uint64_t>(32 * limits::kMegabyte, std::uint64_t{3} * threadCount() * blockRows(table_.slots) *
                                                          head.body[0].record.text.size());
  line_ = head.body[0].record.line;
  pending_.erase(0, head.body[0].record.text.data() - pending_.data());
}

void TableReader::parse(std::span<const Record> records) {
  const Indices starts = blockStarts(std::ssize(records), table_.slots);
  std::vector<ParsedRows> parsed(starts.size() - 1);
  parallelFor(std::ssize(parsed), [&](Index k) {
    parsed[k] = parseRows(records.subspan(starts[k], starts[k + 1] - starts[k]), table_, header_, syntax_);
  });
  for (const Record& record : records) table_.lines.push_back(record.line);
  for (ParsedRows& block : parsed) {
    blocks_.push_back(std::move(block.values));
    for (auto& [j, part] : block.columns) {
      TableColumn& column = table_.columns[j];
      for (std::string& cell : part.text) {
        textBytes_ += std::ssize(cell) + 16;
        column.text.push_back(std::move(cell));
      }
      if (!column.fault) column.fault = part.fault;
      column.words += part.words;
      column.infinite += part.infinite;
    }
  }
}

void TableReader::enforceLimits(Index newRows) const {
  const Place place{table_.file};
  const std::int64_t rows = table_.rows() + newRows;
  const std::int64_t width = std::ssize(header_);
  if (rows > limits::kItems || width > limits::kItems + limits::kAnnotations)
    throw InputError(say(place, "tooManyItems", limits::kItems));
  if (std::min(rows, width) > limits::kSmallerSide + limits::kAnnotations)
    throw InputError(say(place, "tooSquare", limits::kSmallerSide));
  if (rows * (table_.slots - 1) > limits::kValues) throw InputError(say(place, "tooManyValues", limits::kValues));
  if (textBytes_ > limits::kTextBytes) throw InputError(say(place, "tooMuchText", megabytes(limits::kTextBytes)));
}

Table readTable(std::string file, std::string_view text, ReadOptions options) {
  TableReader reader(std::move(file), options);
  reader.feed(text);
  return reader.finish();
}

}  // namespace dpca
