import type { View } from "../view.js";
import { ReportView } from "./view.js";
export default { name: "Report", order: 70, Body: ReportView } satisfies View;
