#include "core/table/join.hpp"

#include <catch2/generators/catch_generators.hpp>

#include "core/design/protection.hpp"
#include "core/table/reader.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {
namespace {

Study joined(const std::string& header, const std::string& sheetText) {
  const Sheet sheet = readSheet("s.tsv", sheetText);
  return join(readTable("m.tsv", "id\t" + header + "\ng1\t1\t2\t3\ng2\t4\t5\t6\n"), &sheet);
}

Names cellsOf(const Study& study, const std::string& name) {
  const Column& column = columnNamed(study.columns, name);
  return pick(column.levels, column.codes);
}

std::string allNotes(const Study& study) {
  std::string all;
  for (const Message& note : study.notes) all += note.text;
  return all;
}

}  // namespace

TEST_CASE("Samples are joined by name, however it was rewritten") {
  const auto [header, keys, how] = GENERATE(table<std::string, Names, std::string>({
      {"A\tB\tC", {"A", "B", "C"}, "\"key\"."},
      {"3\t2\t1", {"3", "2", "1"}, "\"key\"."},
      {"S01\tS02\tS10", {"S1", "S2", "S10"}, "leading zeros"},
      {"A\tB.bam\tC.bam", {"A", "B", "C"}, "folders and file types"},
      {"Ab 1\tAb 2\tAb 3", {"ab 1", " AB  2", "Ab 3"}, "letter case"},
      {"MCL1-DG\t2x\tb c", {"MCL1.DG", "X2x", "b.c"}, "R's rewriting"},
      {"LFQ.intensity.a_1\tLFQ.intensity.a_10\tLFQ.intensity.b_1", {"a_1", "a_10", "b_1"}, "prefix or suffix"},
      {"k1\tk2\tw1", {"/data/k1.bam", "/data/k2.bam", "/data/w1.bam"}, "prefix or suffix"},
      {"out/k1.bam\tout/k2.bam\tout/w1.bam", {"k1.fastq.gz", "k2.fastq.gz", "w1.fastq.gz"}, "folders and file types"},
  }));
  CAPTURE(header);
  const Study study =
      joined(header, "Array\tgroup\tkey\n1\tz\t" + keys[2] + "\n2\tx\t" + keys[0] + "\n3\ty\t" + keys[1] + "\n");
  CHECK(cellsOf(study, "group") == Names{"x", "y", "z"});
  CHECK_THAT(allNotes(study), ContainsSubstring(how));
}

TEST_CASE("A sheet that does not match is refused, never joined by position") {
  CHECK_THROWS_WITH(joined("S1\tS2\tS3", "Array\tcolumnname\n1\tx\n2\ty\n3\tz\n"),
                    ContainsSubstring("s.tsv, line 2, column 2 (\"columnname\"): no column"));
  CHECK_THROWS_WITH(joined("B_1\tB_2\tB_3", "sample\tg\nA_1\tx\nA_2\tx\nA_3\ty\n"), ContainsSubstring("no column"));
  CHECK_THROWS_WITH(joined("A\tB\tC", "sample\tg\nA\tx\nB\tx\nA\ty\n"),
                    ContainsSubstring("line 4, column 1 (\"sample\"): the sample name \"A\" is repeated"));
  CHECK_THROWS_WITH(joined("S14\tS15\tS16", "sample\tg\n4\tx\n5\tx\n6\ty\n"), ContainsSubstring("no column"));
  CHECK_THROWS_WITH(joined("a+\tb+\tc+", "sample\tg\na-\tx\nb-\tx\nc-\ty\n"), ContainsSubstring("no column"));
  CHECK_THROWS_WITH(joined("A\tB\tC", "A\tx\nB\tx\nC\ty\n"), ContainsSubstring("the sheet has no header"));
  CHECK_THROWS_WITH(joined("A\tB\tC", "one\ttwo\nA\tB\nB\tC\nC\tA\n"), ContainsSubstring("both match"));
}

TEST_CASE("Notes beside and below a sheet move no heading") {
  const std::string sheet =
      GENERATE("sample,group,\nA,x,redo\nB,y,low yield\nC,z,\n", "sample,group\nA,x\nB,y\nC,z\nAll from one donor\n",
               ",group\nA,x\nB,y\nC,z\nD,y\nE,z\n", "group,batch,\nA,x,p\nB,y,p\nC,z,q\n");
  CHECK(cellsOf(joined("A\tB\tC", sheet), "group") == Names{"x", "y", "z"});
}

TEST_CASE("What a cell means depends on the column") {
  CHECK(columnOf("genotype", {"wt", "null", "NA"}).levels == Names{"null", "wt"});
  CHECK(columnOf("stage", {"a", "null", "-"}).levels == Names{"-", "a"});
  CHECK(columnOf("age", {"31", "44", "-", "27", "60", "52"}).type == ColumnType::covariate);
  CHECK(columnOf("locus", {"AA", "Aa", "aa"}).levels.size() == 3);
  CHECK(columnOf("batch", {"1.1", "1.10", "1.1"}).levels.size() == 2);
}

TEST_CASE("Samples on one side only are listed, with near matches") {
  const Study study = joined("liver1\tliver2\tkidney1", "sample\tg\nliver1\tx\nliver2\tx\nkidny1\ty\n");
  CHECK(study.samples == Names{"liver1", "liver2"});
  CHECK_THAT(allNotes(study), ContainsSubstring("Is \"kidney1\" the sheet's \"kidny1\"?"));
}

TEST_CASE("Spellings of a level are one level, and levels sort naturally") {
  Messages notes;
  const Column column = makeColumn("time", {"10 h", "2 h", "2 H", "2h", "NA", "1 h", "2 h"}, notes);
  CHECK(column.levels == Names{"1 h", "2 h", "10 h"});
  CHECK(column.codes == Codes{2, 1, 1, 1, kNone, 0, 1});
  CHECK(column.ordered);
  CHECK(notes.size() == 1);
  CHECK(columnOf("date", {"2024-01-13", "13/01/2024", "13-Jan-24", "02/01/2024"}).codes == Codes{1, 1, 1, 0});
  CHECK_THROWS_WITH(columnOf("date", {"2024-01-02", "01/02/2024"}), ContainsSubstring("year-month-day"));
}

TEST_CASE("Defaults take replicated categories and covariates, and never identifiers") {
  const std::vector<Column> columns{
      columnOf("sample", {"1", "2", "3", "4", "5", "6"}), columnOf("batch", {"1", "2", "3", "1", "2", "3"}),
      columnOf("arm", {"Ctrl", "Ctrl", "Ctrl", "b", "b", "b"}), columnOf("age", {"31", "44", "52", "27", "60", "44"})};
  const Design defaults = proposeDesign(columns);
  CHECK(defaults.factors == Names{"batch", "arm", "age"});
  CHECK(defaults.group == "arm");
  CHECK(defaults.batch == "batch");
  CHECK(chooseProtection(columns, defaults, defaults.group, columns[1]).keep == Names{"arm"});
  CHECK(controlLevel(columns[2]) == "Ctrl");
  CHECK(columns[3].type == ColumnType::covariate);
}

}  // namespace dpca::test
