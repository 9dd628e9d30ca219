// The report's parts: the engine's features, each with the figures of the view that shows it.
import type { FeatureName } from "../../../wasm/engine/features/index.js";
import { FEATURES } from "../../../wasm/engine/features/index.js";
import type { View } from "../view.js";

export interface Part {
  name: FeatureName;
  illustration?: View["illustrates"];
}

export const partsOf = (views: View[]): Part[] =>
  (Object.keys(FEATURES) as FeatureName[]).map((name) => ({
    name,
    illustration: views.find(({ illustrates }) => illustrates?.feature === name)?.illustrates,
  }));

export const isWanted = ({ illustration }: Part): boolean => illustration?.when?.() ?? true;
