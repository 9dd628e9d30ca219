import type { Form } from "../../../built/core.js";
import { say } from "../../messages.js";
import { names, oneOf, share, toggle } from "../../settings/kinds.js";
import { columns } from "../../settings/sheet-kinds.js";
import { proposal } from "../design/options.js";
export const pvcaFields = {
  factors: columns({
    label: "Factors",
    help: "The columns to share the variance among.",
    flag: { name: "factors", takes: "A,B,C" },
    mends: ["noFactor"],
    derive: (fitting) => ({ value: proposal(fitting).factors, why: say("replicatedFactors") }),
  }),
  interactions: toggle({
    label: "Two-way interactions",
    help: "Lets one factor's effect differ between the levels of another.",
    fallback: true,
    flag: "interactions",
  }),
  without: names("TERM", { label: "Terms", help: "Switches single terms off.", flag: "without" }),
  threshold: share({
    label: "Threshold",
    help: "Classic PVCA keeps components until they cover this share, and at least three.",
    fallback: 0.6,
    flag: "threshold",
  }),
  form: oneOf<Form>(
    { correlation: "Correlations", covariance: "Covariances" },
    {
      label: "Classic PVCA decomposes",
      help: "The NIEHS script uses correlations; its text describes covariances.",
      flags: [{ name: "covariance", read: ([on]) => (on === "true" ? "covariance" : "correlation") }],
    },
  ),
};
