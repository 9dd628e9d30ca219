// How the page draws. It changes no number.
import { toggle, whole } from "../../settings/kinds.js";
import { column } from "../../settings/sheet-kinds.js";

export const displayFields = {
  colour: column({ label: "Colour by" }),
  shape: column({ label: "Shape by" }),
  x: whole(0, { label: "Across", fallback: 0 }),
  y: whole(0, { label: "Up", fallback: 1 }),
  hulls: toggle({ label: "Hulls" }),
  labels: toggle({ label: "Names" }),
};
