import type { View } from "../view.js";
import { InputView } from "./view.js";
export default { name: "Data", order: 10, Body: InputView, needsNoData: true } satisfies View;
