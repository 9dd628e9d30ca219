#include "core/table/reader.hpp"

#include <set>

#include "core/base/blocks.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/base/vocabulary.hpp"
#include "core/table/limits.hpp"
#include "core/table/rows.hpp"
#include "core/table/sheet.hpp"

namespace dpca {
namespace {

constexpr size_t kLeastBatchBytes = limits::kMegabyte;

std::string megabytes(std::int64_t bytes) { return counted(bytes / limits::kMegabyte, "megabyte"); }

/// Whether a column starts as numbers. If not, `fault` gets the message for using it as a sample.
bool startsNumeric(const Head& head, std::string_view file, Index j, TableColumn& column) {
  Index numbers = 0;
  Index words = 0;
  std::set<std::string> spellings;
  std::string fault;
  for (const Row& row : head.body) {
    if (j >= std::ssize(row.cells) || std::isnan(parseNumber(row.cells[j]).value_or(0))) continue;
    if (looksNumeric(row.cells[j])) {
      ++numbers;
      continue;
    }
    spellings.insert(row.cells[j].starts_with('<') ? "<" : row.cells[j]);
    if (words++ == 0) {
      fault = place(file, row.record.line, j + 1, column.heading) + quote(row.cells[j]) + " is not a number.";
    }
  }
  const bool annotation = isAnnotationHeading(column.heading) || column.heading.empty() || j == 0;
  column.censored = numbers > 0 && spellings.size() == 1;
  const bool strict = annotation || (words > 0 && isDesignHeading(column.heading));
  if (strict ? numbers > 0 && words == 0 : numbers >= words || column.censored) return true;
  column.fault =
      fault.empty() ? place(file, head.headerLine, j + 1, column.heading) + "this column holds no numbers." : fault;
  return false;
}

/// Moves the rows right below the header that describe the samples to the sample rows: rows of
/// words, such as MetaboAnalyst's "Label", and rows that are named as a sheet's columns are.
void takeSampleRows(Head& head, bool manyItems) {
  const auto numbersIn = [](const Row& row) {
    return std::count_if(row.cells.begin() + 1, row.cells.end(), looksNumeric);
  };
  const auto describes = [&](const Row& row) {
    if (row.cells.size() < head.header.size() || head.header.size() < 3) return false;
    if (isDesignHeading(row.cells[0]) || (manyItems && isTraitHeading(row.cells[0]))) return true;
    const auto isWord = [](const std::string& cell) {
      return !parseNumber(cell) && !looksNumeric(cell) && !cell.starts_with('<');
    };
    return numbersIn(row) == 0 &&
           2 * std::count_if(row.cells.begin() + 1, row.cells.end(), isWord) >= std::ssize(head.header);
  };
  const auto distinct = [&](const Names& cells) {
    return std::set(cells.begin() + 1, cells.begin() + std::ssize(head.header)).size() + 1 == head.header.size();
  };
  while (head.body.size() > 1 && numbersIn(head.body.back()) > 0 && describes(head.body[0])) {
    auto& [cells, record] = head.body[0];
    // The groups may stand above the names.
    if (!distinct(head.header) && distinct(cells) && numbersIn(head.body[0]) == 0) {
      cells.resize(head.header.size());
      std::swap(cells, head.header);
      std::swap(record.line, head.headerLine);
    }
    head.sampleRows.push_back({cells[0].empty() ? "label" : cells[0], cells});
    head.notes.push_back("Line " + std::to_string(record.line) + " describes the samples, and is not an item.");
    head.body.erase(head.body.begin());
  }
}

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
  if (delimiter_ == 0) {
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
  RecordCursor cursor{.rest = pending_, .line = line_, .complete = complete, .delimiter = delimiter_};
  RecordCursor resume = cursor;
  std::vector<Record> records;
  std::int64_t skipped = 0;
  while (const auto record = cursor.next()) {
    if (isSkipped(record->text, delimiter_)) {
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
  chooseDecimalMark(head);
  table_.format = head.format;
  table_.headerLine = head.headerLine;
  table_.addedCells = head.addedCells;
  table_.textColumns = head.textColumns;
  table_.sampleRows = std::move(head.sampleRows);
  table_.notes.insert(table_.notes.begin(), head.notes.begin(), head.notes.end());
  header_ = std::move(head.header);
  statedRows_ = head.statedRows;
  delimiter_ = head.delimiter;
  // Enough text to give every thread a few blocks, and little enough to stay in the cache.
  batchBytes_ =
      std::min<std::uint64_t>(32 * limits::kMegabyte, std::uint64_t{3} * threadCount() * blockRows(table_.slots) *
                                                          head.body[0].record.text.size());
  line_ = head.body[0].record.line;
  pending_.erase(0, head.body[0].record.text.data() - pending_.data());
}

void TableReader::chooseDecimalMark(const Head& head) {
  DecimalEvidence evidence;
  std::string doubt;
  // A column of whole numbers, such as lengths or batches, says nothing of how the others are written.
  std::vector<bool> marked(head.header.size());
  for (const Row& row : head.body) {
    for (size_t j = 1; j < std::min(row.cells.size(), marked.size()); ++j)
      marked[j] = marked[j] || row.cells[j].find_first_of(".,") != std::string::npos;
  }
  for (const Row& row : head.body) {
    for (size_t j = 1; j < std::min(row.cells.size(), head.header.size()); ++j) {
      if (!marked[j] || table_.columns[j].slot == kNone || !evidence.add(row.cells[j])) continue;
      doubt = place(table_.file, row.record.line, static_cast<Index>(j) + 1, head.header[j]) + quote(row.cells[j]);
    }
  }
  const bool chosen = options_.decimal != Decimal::automatic;
  decimalMark_ = evidence.mark(head.delimiter);
  if (chosen) decimalMark_ = options_.decimal == Decimal::point ? '.' : ',';
  if (decimalMark_ == 0) {
    throw InputError(
        doubt +
        " could have a decimal mark or a thousands separator. Set the decimal mark (--decimal point or comma).");
  }
  // Thousands are accepted only in a file that starts with some, so that a stray "1,234" among
  // decimal points is reported, not read a thousand times too large.
  const auto isGrouped = [&](const std::string& cell) {
    return !parseNumber(cell, decimalMark_) && parseNumber(cell, decimalMark_, true);
  };
  Index groupedCells = 0;
  for (const Row& row : head.body) groupedCells += std::count_if(row.cells.begin() + 1, row.cells.end(), isGrouped);
  grouped_ = chosen || groupedCells > 1;
  if (decimalMark_ == ',' && (chosen || evidence.proven() != 0 || !doubt.empty()))
    table_.notes.emplace_back("Numbers have decimal commas.");
  if (grouped_ && groupedCells > 0) table_.notes.emplace_back("Numbers have thousands separators.");
}

void TableReader::parse(std::span<const Record> records) {
  const Indices starts = blockStarts(std::ssize(records), table_.slots);
  std::vector<ParsedRows> parsed(starts.size() - 1);
  parallelFor(std::ssize(parsed), [&](Index k) {
    parsed[k] = parseRows(records.subspan(starts[k], starts[k + 1] - starts[k]), table_, header_,
                          {delimiter_, decimalMark_, grouped_});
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
