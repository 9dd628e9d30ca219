import { feature } from "../feature.js";
import { presentData } from "./present.js";
import { readData } from "./results.js";
export const dataFeature = feature({
  title: "Data",
  reads: ["input", "prepare"],
  questions: { data: { answer: readData, label: "Preparing the data", priority: 1 } },
  compute: readData,
  present: presentData,
});
