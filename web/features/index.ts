import type { View } from "./view.js";

const found = import.meta.glob<View>("./*/index.ts", { eager: true, import: "default" });

export const VIEWS: View[] = Object.values(found).sort((a, b) => a.order - b.order);
