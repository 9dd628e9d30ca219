#include "core/base/vocabulary.hpp"

#include "core/base/text.hpp"

namespace dpca {
namespace {

/// "BMI1" and "ID_2" are names, whatever words they hold.
bool hasDigit(std::string_view text) { return std::ranges::any_of(text, isDigit); }

bool beginsWith(std::string_view heading, std::string_view list) {
  if (hasDigit(heading)) return false;
  const Names all = words(heading);
  return !all.empty() && isOneOf(all[0], list);
}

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

bool isItemHeading(std::string_view heading) {
  return !hasDigit(heading) && hasWord(heading,
                                       "gene geneid symbol transcript probe protein peptide lipid metabolite analyte "
                                       "feature item variable taxon otu ppm mz bin wavelength");
}

bool isSymbolHeading(std::string_view heading) {
  const std::string letters = squeeze(heading);
  return letters == "genes" || letters.find("symbol") != std::string::npos ||
         letters.find("genename") != std::string::npos;
}

bool isNameHeading(std::string_view heading) {
  return isAnnotationHeading(heading) || isItemHeading(heading) ||
         (!hasDigit(heading) && hasWord(heading, "id name")) || isSubjectHeading(heading) ||
         isOneOf(squeeze(heading), "sample samples sampleid samplename columnname array");
}

bool isGroupHeading(std::string_view heading) {
  return hasWord(heading,
                 "group groups condition treatment class label diagnosis disease phenotype genotype drug compound "
                 "perturbation iname cancer celltype tissue diet status infection arm");
}

bool isTechnicalHeading(std::string_view heading) {
  if (hasWord(heading, "birth death diagnosis onset tumor tumour biopsy")) return hasWord(heading, "batch");
  return hasWord(
      heading,
      "batch plate run lane flowcell chip slide array well site centre center lab laboratory operator "
      "technician date instrument kit lot platform replicate rep order rin pool study extraction library "
      "prep sequencer scanner shipment freezer ischemic hospital clinic extracted processed scanned sequenced");
}

bool isSubjectHeading(std::string_view heading) {
  // "mouse_id" is one, and "mouse_strain" is not.
  return !hasDigit(heading) &&
         hasWord(heading, "subject subjectid patient patientid donor participant individual animal mouse rat") &&
         (words(heading).size() == 1 || hasWord(heading, "id no nr number name code"));
}

bool isUnitHeading(std::string_view heading) {
  return isSubjectHeading(heading) || (hasWord(heading,
                                               "cage litter family dam sire pen tank aquarium pig cow fish person "
                                               "volunteer pair twin subjid usubjid pid") &&
                                       (words(heading).size() == 1 || hasWord(heading, "id no nr number name code")));
}

bool isStudiedHeading(std::string_view heading) {
  return isGroupHeading(heading) || hasWord(heading,
                                            "type subtype subgroup stage grade outcome response severity region time "
                                            "timepoint hour hours day days week "
                                            "weeks month visit dose conc concentration exposure");
}

bool isBackgroundHeading(std::string_view heading) {
  return hasWord(heading, "sex gender age race ethnicity smoker smoking bmi weight height");
}

bool isRestatingHeading(std::string_view heading) {
  return hasWord(heading,
                 "group groups condition class label title description name characteristics code arm dose conc "
                 "concentration colour color");
}

bool isLabelHeading(std::string_view heading) {
  return isUnitHeading(heading) || isGroupHeading(heading) || hasWord(heading, "id code block cohort");
}

bool isCovariateHeading(std::string_view heading) { return hasWord(heading, "age rin order bmi weight height pmi ph"); }

bool isTraitHeading(std::string_view heading) {
  return beginsWith(heading, "age bmi weight height pmi") || isOneOf(heading, "RIN pH");
}

bool isDesignHeading(std::string_view heading) {
  return isSubjectHeading(heading) ||
         (!hasDigit(heading) && hasWord(heading, "batch cohort litter cage aquarium replicate")) ||
         isOneOf(squeeze(heading), "order runorder injectionorder sampleid") ||
         (words(heading).size() <= 2 &&
          beginsWith(heading,
                     "group condition treatment class label diagnosis genotype plate site sex gender time timepoint "
                     "day week visit dose exposure outcome status"));
}

bool isControlLevel(std::string_view level) {
  return isOneOf(squeeze(level),
                 "control controls ctrl ctl normal healthy vehicle dmso untreated mock placebo sham wt wildtype "
                 "baseline noninfected uninfected");
}

bool isSummaryRow(std::string_view item) {
  if (hasDigit(item)) return false;
  return item.starts_with("__") ||
         isOneOf(squeeze(item), "total totals grandtotal sum mean average avg median stdev") ||
         isOneOf(item,
                 "N_unmapped N_multimapping N_noFeature N_ambiguous no_feature ambiguous "
                 "too_low_aQual not_aligned alignment_not_unique");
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

bool namesAClinicalVariable(std::string_view item) {
  return isTraitHeading(item) ||
         (!hasDigit(item) &&
          hasWord(
              item,
              "mg ug ng pg kg cm iu mmol umol nmol pmol mmhg bpm meq years sbp dbp pulse chol hdl ldl platelets wbc"));
}

}  // namespace dpca
