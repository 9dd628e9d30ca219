#include "core/table/reader.hpp"

#include <catch2/generators/catch_generators.hpp>
#include <filesystem>
#include <fstream>

#include "core/base/text.hpp"
#include "core/table/join.hpp"
#include "tests/core/fuzz/targets.hpp"
#include "tests/core/support.hpp"

namespace dpca::test {
namespace {

Study read(const std::string& text) { return join(readTable("m.tsv", text), nullptr); }

}  // namespace

TEST_CASE("Each form of a table gives the same numbers") {
  const std::string text = GENERATE(
      "id\tA\tB\tC\ng1\t1.5\tNA\t3\ng2\t-4\t5.25\t1000\n", "id\tA\tB\tC\r\ng1\t1.5\t\t3\r\ng2\t-4\t5.25\t1e3",
      "id,A,B,C\rg1,1.5,NaN,3\rg2,-4,5.25,1000\r", "id;A;B;C\ng1;1,5;#N/A;3\ng2;-4;5,25;1000\n",
      "id,A,B,C\ng1,\"1,5\",null,3\ng2,-4,\"5,25\",1000\n",
      "\xEF\xBB\xBF\"id\",\"A\",\"B\",\"C\"\n\"g1\",\"1.5\",\"N/A\",\"3\"\n\"g2\",\"-4\",\"5.25\",\"1000\"\n",
      "My study, 2024\n# a comment\n\nid\tA\tB\tC\ng1\t1.5\tNA\t3\n\t\t\t\ng2\t-4\t5.25\t1000\n\n",
      "Title,,,\nid,A,B,C,,\ng1,1.5,,3,,\ng2,-4,5.25,1000,,\n", "A\tB\tC\ng1\t1.5\tNA\t3\ng2\t-4\t5.25\t1000\n",
      "\"A\" \"B\" \"C\"\n\"g1\" 1.5 NA 3\n\"g2\" -4 5.25 1000\n",
      "id\tA\tB\tC\ng1\t 1.5 \t-Inf\t+3\ng2\t−4\t5.25\t1000\n", "\"\",gene,A,B,C\n1,g1,1.5,NA,3\n2,g2,-4,5.25,1000\n",
      "Geneid\tChr\tStart\tEnd\tStrand\tLength\tA\tB\tC\ng1\t1\t5\t9\t+\t5\t1.5\tNA\t3\ng2\tX\t7;9\t8;12\t-\t6\t-4\t5."
      "25\t1000\n",
      "sample,g1,g2\nA,1.5,-4\nB,NA,5.25\nC,3,1000\n",
      "#1.2\n2\t3\nName\tDescription\tA\tB\tC\ng1\t7\t1.5\t\t3\ng2\t8\t-4\t5.25\t1000\n",
      "#1.3\n2\t3\t1\t1\nid\tentrez\tA\tB\tC\ndose\t\t1\t2\t2\ng1\t7\t1.5\tNaN\t3\ng2\t8\t-4\t5.25\t1000\n",
      "!Series_title\t\"x\"\n!series_matrix_table_begin\n\"ID_REF\"\t\"A\"\t\"B\"\t\"C\"\ng1\t1.5\tnull\t3\ng2\t-4\t5."
      "25\t1000\n!series_matrix_table_end\n",
      "Protein.Group\tGenes\tN.Sequences\tA\tB\tC\ng1\tX\t2\t1.5\t\t3\ng2\tY\t4\t-4\t5.25\t1000\n",
      "id\tA\tB\tC\ng1\t1.5\tNA\t3\ng2\t-4\t5.25\t1000\n__no_feature\t9\t9\t9\n",
      "id,A,B,C,Total,transcript_length\ng1,1.5,NA,3,4.5,800\ng2,-4,5.25,1000,1001.25,900\nTotal,9,9,9,9,\n",
      "A,B,C,gene\n1.5,NA,3,g1\n-4,5.25,1000,g2\n", "Unnamed: 0,gene,A,B,C\n0,g1,1.5,NA,3\n1,g2,-4,5.25,1000\n",
      "chr,start,end,name,A,B,C\nchr1,5,9,g1,1.5,NA,3\nchr1,12,20,g2,-4,5.25,1000\n",
      "id,A,B,C\nbatch,1,1,2\ng1,1.5,NA,3\ng2,-4,5.25,1000\n", "group,x,x,y\nid,A,B,C\ng1,1.5,NA,3\ng2,-4,5.25,1000\n",
      ",A,B,C\nLabel,x,x,y\ng1,1.5,NA,3\ng2,-4,5.25,1000\n",
      "Mouse gene,Class,A,B,C\ng1,x,1.5,NA,3\ng2,x,-4,5.25,1000\n",
      "group,patient_id,batch_id,dose,g1,g2\nx,A,1,none,1.5,-4\nx,B,1,5,NA,5.25\ny,C,2,10,3,1000\n",
      "A,B,C,\ng1,1.5,NA,3\ng2,-4,5.25,1000\n", "id,note,A,B,C\ng1,\"5 inch,1.5,NA,3\ng2,7 inch\",-4,5.25,1000\n");
  CAPTURE(text);
  const Study study = read(text);
  CHECK(study.samples == Names{"A", "B", "C"});
  CHECK(study.items->names == Names{"g1", "g2"});
  CHECK(gap(toMatrix(study.values), Matrix{{1.5, kMissing, 3}, {-4, 5.25, 1000}}) == 0);
}

TEST_CASE("A fault is reported with its file, place and cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "m.tsv, line 1: the file is empty"},
      {"id\tA\tB\n", "m.tsv, line 1: there are no data rows"},
      {"id\tA\tB\ng1\t1\t2\ng2\t1\ng3\t1\t2\n",
       "m.tsv, line 3, column 3 (\"B\"): this row has 2 cells, but the header has 3"},
      {"id\tA\tB\ng1\t1\t2\ng2\t1\t2\t3\ng3\t1\t2\n", "m.tsv, line 3, column 4: this row has 4 cells"},
      {"id\tA\tB\ng1\t1\t2\n\ng2\t1\toops\ng3\t1\t2\n", "m.tsv, line 4, column 3 (\"B\"): \"oops\" is not a number"},
      {"ENSG01\t12\nENSG02\t0\nENSG03\t7\n", "m.tsv, line 1: the file seems to have no header"},
      {"id\tA\tB\ng1\t1\t<LOD\ng2\t1\t<LOD\ng3\t1\t2\n", "line 2, column 3 (\"B\"): \"<LOD\" is not a number"},
      {"id\tA\tA\ng1\t1\t2\n", "m.tsv, line 1, column 3: the sample name \"A\" is repeated"},
      {"id\tA\tB\ng1\t1,234\t12\ng2\t7\t5,678\n",
       "line 2, column 2 (\"A\"): \"1,234\" could have a decimal mark or a thousands separator"},
      {"id\tA\tB\ng1\t1.5\t2.5\ng2\t1,234\t2.5\n", "\"1,234\" does not fit the decimal point"},
      {"id\tA\tB\xE9\ng1\t1\t2\n", "line 1, column 3: this text is not UTF-8"},
      {"#1.2\n5\t2\nName\tDescription\tA\tB\ng\t\t1\t2\n", "states 5 rows but has 1"},
      {"!Series_title\tx\n!series_matrix_table_begin\nID_REF\tA\tB\n!series_matrix_table_end\n", "has no data rows"},
  }));
  CHECK_THROWS_WITH(read(text), ContainsSubstring(message));
}

TEST_CASE("Three decimals beside a zero are not taken for thousands") {
  CHECK(gap(toMatrix(read("id\tLength\tA\tB\ng1\t12\t7.125\t0\ng2\t15\t8.250\t9.500\n").values),
            Matrix{{7.125, 0}, {8.25, 9.5}}) == 0);
}

TEST_CASE("MaxQuant's best quantity is read, without its decoys") {
  const Study study = read(
      "Protein IDs\tIntensity\tIntensity A\tIntensity B\tLFQ intensity A\tLFQ intensity "
      "B\tReverse\nP1\t9\t4\t5\t1\t2\t\nREV\t9\t4\t5\t3\t4\t+\n");
  CHECK(study.origin.proteomics);
  CHECK(gap(toMatrix(study.values), Matrix{{1, 2}}) == 0);
}

TEST_CASE("Repeated and date-like item names are kept, told apart and reported") {
  const Study study = read("id\tA\tB\n1-Mar\t1\t2\n1-Mar\t3\t4\n1-Mar (2)\t5\t6\n");
  CHECK(study.items->names == Names{"1-Mar", "1-Mar (3)", "1-Mar (2)"});
  CHECK(study.notes.at(0).code == "excelDates");
  CHECK(study.notes.at(1).code == "repeatedItems");
}

TEST_CASE("A long file reads the same however its chunks are cut") {
  const std::string padding(3000, 'x');
  std::string text = "id,A,B\r\n";
  for (int i = 0; i < 6000; ++i)
    text.append("\"")
        .append(padding)
        .append("\n")
        .append(std::to_string(i))
        .append("\",")
        .append(std::to_string(i))
        .append(",0.5\r\n");
  TableReader reader("m");
  for (size_t at = 0; at < text.size(); at += 999'983) reader.feed(std::string_view(text).substr(at, 999'983));
  const Table table = reader.finish();
  CHECK(table.lines.back() == 12'000);
  CHECK(gap(toMatrix(join(table, nullptr).values).col(0), Vector::LinSpaced(6000, 0, 5999)) < 1e-9);
}

TEST_CASE("Every kept fuzzing input is survived, and the well-formed ones are read") {
  for (const auto& file : std::filesystem::directory_iterator(FUZZ_SEEDS)) {
    std::ifstream stream(file.path(), std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(stream), {});
    const std::string name = file.path().filename();
    CAPTURE(name);
    const bool asMatrix = tryMatrix(text);
    CHECK((trySheet(text) || asMatrix || !name.starts_with("read-")));
  }
}

TEST_CASE("Written text cannot become a formula") {
  CHECK(safeCell("=1+1") == "'=1+1");
  CHECK(safeCell("@x\"") == "\"'@x\"\"\"");
  CHECK(safeCell("-1.5") == "-1.5");
}

}  // namespace dpca::test
