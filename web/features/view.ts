// What a folder here declares, as the default export of its index.ts. The workbench finds them all.

import type { JSX } from "preact";
import type { DataResult } from "../../wasm/engine/features/data/results.js";
import type { FeatureName } from "../../wasm/engine/features/index.js";
import type { Column } from "../../wasm/engine/index.js";
import type { Settings } from "../../wasm/engine/settings/settings.js";
import type { Figure } from "../figures/figure.js";
import type { Shown } from "../state/answers.js";

export interface ViewProps {
  /** If the groups are a crossing, it is among the columns here. */
  data: Shown<DataResult>;
  /** The sheet's. */
  columns: Column[];
}

export interface View {
  /** In lower case, it is the view's id in the address. */
  name: string;
  /** Its place among the views. */
  order: number;
  Body(props: ViewProps & { views: View[] }): JSX.Element;
  /** It can be used although the data could not be prepared. */
  needsNoData?: boolean;
  /** The engine's feature whose section of the report it illustrates. */
  illustrates?: {
    feature: FeatureName;
    /** Unset: always. */
    when?(): boolean;
    figures(result: never, settings: Settings): Figure[];
  };
}
