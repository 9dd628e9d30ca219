import { feature } from "../feature.js";
import { presentData } from "./present.js";
import { crossing, readData } from "./results.js";
export const dataFeature = feature({
  title: "Data",
  reads: ["input", "prepare"],
  questions: {
    data: { answer: readData, label: "Preparing the data", priority: 1 },
    crossing: { answer: crossing, label: "", priority: 1 },
  },
  compute: readData,
  present: presentData,
});
