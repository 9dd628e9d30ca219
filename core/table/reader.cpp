#include "core/table/reader.hpp"

#include "core/base/blocks.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/table/first_rows.hpp"
#include "core/table/limits.hpp"
#include "core/table/sheet.hpp"

namespace dpca {
namespace {

constexpr size_t kLeastBatchBytes = limits::kMegabyte;

std::string megabytes(std::int64_t bytes) { return counted(bytes / limits::kMegabyte, "megabyte"); }

}  // namespace

TableReader::TableReader(std::string file, ReadOptions options)
    : options_(options), table_{.file = std::move(file)}, drainAt_(kLeastBatchBytes) {}

void TableReader::feed(std::string_view chunk) {
  bytes_ += std::ssize(chunk);
  if (bytes_ > limits::kFileBytes)
    throw InputError(place(table_.file) + "the text is longer than the limit of " + megabytes(limits::kFileBytes) +
                     ".");
  pending_ += chunk;
  if (pending_.size() < drainAt_) return;
  drain(false);
  // What is left is scanned again, so wait until it has doubled.
  drainAt_ = std::max({kLeastBatchBytes, batchBytes_, 2 * pending_.size()});
}

Table TableReader::finish() {
  drain(true);
  if (statedRows_ != kNone && statedRows_ != table_.rows()) {
    throw InputError(place(table_.file, 2) + "the file states " + counted(statedRows_, "row") + " but has " +
                     std::to_string(table_.rows()) + ". Is it cut short?");
  }
  table_.values = std::make_shared<const std::vector<Matrix>>(std::move(blocks_));
  return std::move(table_);
}

void TableReader::drain(bool complete) {
  if (syntax_.delimiter == 0) {
    auto head = readHead(table_.file, pending_, complete);
    if (!head && std::ssize(pending_) > limits::kHeadBytes) {
      throw InputError(place(table_.file) + "no table begins in the first " + megabytes(limits::kHeadBytes) +
                       ": a line is endless, or all are empty.");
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
    throw InputError(place(table_.file, cursor.line) + "this line is longer than the limit of " +
                     megabytes(limits::kLineBytes) + ".");
  }
  if (skippedBytes_ + skipped > limits::kSkippedBytes) {
    throw InputError(place(table_.file, cursor.line) + "the file has over " + megabytes(limits::kSkippedBytes) +
                     " of empty lines and comments.");
  }
  enforceLimits(std::ssize(records));
  parse(std::span(records).first(complete ? records.size() : records.size() / height * height));
  line_ = resume.line;
  pending_.erase(0, pending_.size() - resume.rest.size());
}

void TableReader::begin(Head head) {
  const std::string& file = table_.file;
  if (head.body.empty() && head.format == Format::geo) {
    throw InputError(
        place(file, head.headerLine) +
        "this GEO series matrix has no data rows. GEO keeps such a study's values in the series' supplementary files.");
  }
  if (head.body.empty()) throw InputError(place(file, head.headerLine) + "there are no data rows below the header.");
  if (head.header.size() < 2) {
    throw InputError(place(file, head.headerLine) +
                     "the header has one column only. Separate the columns by tabs, commas or semicolons.");
  }
  if (head.format == Format::plain)
    takeSampleRows(
        head, head.body.size() > kFewItems || pending_.size() > 2 * kFewItems * head.body.back().record.text.size());
  for (Index j = 0; j < std::ssize(head.header); ++j) {
    requireUtf8(head.header[j], [&] { return place(file, head.headerLine, j + 1); });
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
      if (column.fault.empty()) std::tie(column.fault, column.faultLine) = std::pair(part.fault, part.faultLine);
      column.words += part.words;
      column.infinite += part.infinite;
    }
  }
}

void TableReader::enforceLimits(Index newRows) const {
  const auto past = [&](const std::string& limit) {
    return InputError(place(table_.file) + "the table is past the limit of " + limit + ".");
  };
  const std::int64_t rows = table_.rows() + newRows;
  const std::int64_t width = std::ssize(header_);
  if (rows > limits::kItems || width > limits::kItems + limits::kAnnotations)
    throw past(counted(limits::kItems, "item"));
  if (std::min(rows, width) > limits::kSmallerSide + limits::kAnnotations)
    throw past(counted(limits::kSmallerSide, "item") + " or samples on its smaller side");
  if (rows * (table_.slots - 1) > limits::kValues) throw past(counted(limits::kValues, "value"));
  if (textBytes_ > limits::kTextBytes) throw past(megabytes(limits::kTextBytes) + " of names and annotations");
}

Table readTable(std::string file, std::string_view text, ReadOptions options) {
  TableReader reader(std::move(file), options);
  reader.feed(text);
  return reader.finish();
}

}  // namespace dpca
