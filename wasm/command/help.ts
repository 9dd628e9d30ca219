export const HELP = `Usage:
  designpca [--port N]                       serve the page on loopback
  designpca pca     EXPRESSION [EXPERIMENT]  designed PCA, with a test of the separation
  designpca project EXPRESSION [EXPERIMENT] --axes FILE
                                             place and classify samples on saved axes
  designpca pvca    EXPRESSION [EXPERIMENT]  variance components
  designpca design  EXPRESSION [EXPERIMENT]  confounding, outliers and sample quality

Every analysis:
  --json                     print JSON instead of a table
  --out FOLDER               write every table, the settings and a methods paragraph
  --settings FILE            start from a settings file
  --save-settings FILE       --save-matrix FILE (prepared and corrected)
  --seed N                   --threads N
  Reading:
  --key COLUMN               --samples-in columns|rows    --decimal point|comma
  --worksheet NAME           --sheet-worksheet NAME       --exclude SAMPLE...
  --type COLUMN=factor|covariate|identifier...
  Preparation:
  --prepare auto|none|counts|intensities|proteomics|logged|clinical|konishi
  --quantile                 --median-centre              --probes, --no-probes
  --max-missing SHARE        --most-variable N
  Correction:
  --correct combat|linear|reference --batch COLUMN [--keep A,B]
  --mean-only                --reference-batch LEVEL
  --group COLUMN             --reference LEVEL (the control group)

pca (without --group, ordinary PCA):
  --representative mean|trimmed|median|samples
  --hold-out LEVEL...        --by-samples LEVEL...        --subject COLUMN
  --anova P                  --scale, --no-scale          --decomposition svd|l1|robpca
  --max-axes N               --flip AXIS...               --item TEXT... (profiles)
  --save-axes FILE

project:
  --group COLUMN --reference LEVEL    centre on this study's own controls

pvca:
  --factors A,B,C            --threshold 0.6              --no-interactions
  --without TERM...          --covariance                 --chance    --per-item    --by-threshold

An option followed by "..." may be repeated. Bad input exits with 2.
`;
