// What a feature has to tell. The command, the report and the methods paragraph render nothing else.

import { version } from "../../../package.json";
import type { Message } from "../../built/core.js";
import type { Table } from "./table.js";

export const VERSION: string = version;

const WORKS = {
  "Konishi 2015":
    "Konishi T. Principal component analysis for designed experiments. BMC Bioinformatics 2015, 16(Suppl 18):S7.",
  "Konishi 2004":
    "Konishi T. Three-parameter lognormal distribution ubiquitously found in cDNA microarray data and its application to parametric data treatment. BMC Bioinformatics 2004, 5:5.",
  "Li et al. 2009":
    "Li J, Bushel PR, Chu TM, Wolfinger RD. Principal variance components analysis: estimating batch effects in microarray gene expression data. In Scherer A (ed.), Batch Effects and Noise in Microarray Experiments. Wiley, 2009.",
  "Robinson and Oshlack 2010":
    "Robinson MD, Oshlack A. A scaling normalization method for differential expression analysis of RNA-seq data. Genome Biology 2010, 11:R25.",
  "Johnson et al. 2007":
    "Johnson WE, Li C, Rabinovic A. Adjusting batch effects in microarray expression data using empirical Bayes methods. Biostatistics 2007, 8:118-127.",
  "Langsrud 2005": "Langsrud Ø. Rotation tests. Statistics and Computing 2005, 15:53-60.",
  "Simes 1986":
    "Simes RJ. An improved Bonferroni procedure for multiple tests of significance. Biometrika 1986, 73:751-754.",
  "Thiel et al. 2017":
    "Thiel M, Féraud B, Govaerts B. ASCA+ and APCA+: extensions of ASCA and APCA in the analysis of unbalanced multifactorial designs. Journal of Chemometrics 2017, 31:e2895.",
  "Piepho 2019":
    "Piepho HP. A coefficient of determination (R²) for generalized linear mixed models. Biometrical Journal 2019, 61:860-872.",
  "Liu et al. 2003":
    "Liu L, Hawkins DM, Ghosh S, Young SS. Robust singular value decomposition analysis of microarray data. PNAS 2003, 100:13167-13172.",
  "Hubert et al. 2005":
    "Hubert M, Rousseeuw PJ, Vanden Branden K. ROBPCA: a new approach to robust principal component analysis. Technometrics 2005, 47:64-79.",
};

export type Work = keyof typeof WORKS;

/** A sentence of the methods paragraph, and the works that it names. */
export type Method = [sentence: string, ...works: Work[]];

export interface Section {
  /** The first is the headline. */
  findings: string[];
  notes: Message[];
  /** For a person to read. */
  summary: Table[];
  /** Every table, for files. */
  tables(): Table[];
  methods: Method[];
}

export interface Methods {
  paragraph: string;
  citations: string[];
}

export function methods(sections: Section[]): Methods {
  const all = sections.flatMap((section) => section.methods);
  return {
    paragraph: all.map(([sentence]) => sentence).join(" "),
    citations: [...new Set(all.flatMap(([, ...works]) => works))].map((work) => WORKS[work]),
  };
}
