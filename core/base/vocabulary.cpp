#include "core/base/vocabulary.hpp"

#include "core/base/text.hpp"

namespace dpca {
namespace {

/// "BMI1" and "ID_2" are names, whatever words they hold.
bool hasDigit(std::string_view text) { return std::ranges::any_of(text, isDigit); }

}  // namespace

bool isAnnotationHeading(std::string_view heading) {
  return isOneOf(
      squeeze(heading),
      "id name description symbol gene genes geneid genename genenames genesymbol entrez entrezid entrezgene "
      "entrezgeneid ncbigeneid taxid length genelength effectivelength width start end stop chr chrom "
      "chromosome strand position pos mapinfo gc gccontent probe probeid probeset mz rt mass retentiontime "
      "peptides uniquepeptides razoruniquepeptides nsequences nproteotypicsequences proteotypic "
      "precursorcharge reverse contaminant potentialcontaminant onlyidentifiedbysite "
      "basemean aveexpr logfc log2foldchange pvalue padj adjpval fdr qvalue");
}

bool describesItems(std::string_view heading) {
  return isAnnotationHeading(heading) || isSummaryRow(heading) ||
         (!hasDigit(heading) && hasWord(heading, "length entrez position genestart geneend"));
}

bool isSampleHeading(std::string_view heading) {
  return hasWord(heading, "sample samples sampleid samplename columnname filename specimen") ||
         isSubjectHeading(heading);
}

bool isNameHeading(std::string_view heading) {
  return isAnnotationHeading(heading) ||
         (!hasDigit(heading) && hasWord(heading, "id name gene probe protein feature item transcript")) ||
         isOneOf(squeeze(heading), "sample samples sampleid samplename columnname array");
}

bool isGroupHeading(std::string_view heading) {
  return hasWord(heading,
                 "group groups condition treatment class label diagnosis disease phenotype genotype drug compound "
                 "perturbation iname cancer celltype tissue diet status");
}

bool isTechnicalHeading(std::string_view heading) {
  return hasWord(heading,
                 "batch plate run lane flowcell chip slide array well site centre center lab laboratory operator "
                 "technician date instrument kit lot platform replicate rep order rin pool");
}

bool isSubjectHeading(std::string_view heading) {
  return hasWord(heading, "subject subjectid patient patientid donor participant individual animal mouse rat");
}

bool isCovariateHeading(std::string_view heading) { return hasWord(heading, "age rin order bmi weight height pmi ph"); }

bool isTraitHeading(std::string_view heading) { return !hasDigit(heading) && isCovariateHeading(heading); }

bool isDesignHeading(std::string_view heading) {
  return isOneOf(
      squeeze(heading),
      "group condition treatment class label diagnosis genotype batch plate site sex gender replicate "
      "subject patient donor time timepoint day week visit dose order runorder injectionorder outcome status");
}

bool isControlLevel(std::string_view level) {
  return isOneOf(
      squeeze(level),
      "control controls ctrl ctl normal healthy vehicle dmso untreated mock placebo sham wt wildtype baseline");
}

bool isSummaryRow(std::string_view item) {
  if (hasDigit(item)) return false;
  return item.starts_with("__") ||
         isOneOf(squeeze(item), "total totals grandtotal sum mean average avg median stdev") ||
         isOneOf(item,
                 "N_unmapped N_multimapping N_noFeature N_ambiguous no_feature ambiguous "
                 "too_low_aQual not_aligned alignment_not_unique");
}

bool isCensored(std::string_view cell) {
  if (cell.empty() || isDigit(cell[0])) return false;
  return cell.starts_with('<') || cell.starts_with('>') ||
         isOneOf(squeeze(cell), "filtered nd lod loq bdl bql blq undetermined");
}

bool looksLikeExcelDate(std::string_view item) {
  if (item.size() < 5 || item.size() > 10 || std::ranges::none_of(item, [](char c) { return c >= '-' && c <= '/'; }))
    return false;
  std::string shape(item);
  std::ranges::replace_if(shape, [](char c) { return c >= '0' && c <= '9'; }, '9');
  if (isOneOf(shape, "9999-99-99 99/99/9999 9/9/9999 9/99/9999 99/9/9999 99.99.9999")) return true;
  if (shape.find('-') == std::string::npos || shape.find('9') == std::string::npos) return false;
  std::erase_if(shape, [](char c) { return c == '9' || c == '-'; });
  return isOneOf(shape, "Feb Mar Apr Sep Sept Oct Nov Dec");
}

bool namesAUnit(std::string_view item) {
  return hasWord(item, "mg ug ng pg kg cm iu mmol umol nmol pmol mmhg bpm meq years");
}

}  // namespace dpca
