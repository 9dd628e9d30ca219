// Where in the page the user is. The address holds the view and the example, never users' data.
import { effect, signal } from "@preact/signals";

export const VIEWS = ["Data", "Design", "PCA", "Variance", "Correct", "Classify", "Report"] as const;
export type View = (typeof VIEWS)[number];

export const linked = (key: string): string | null => new URLSearchParams(location.hash.slice(1)).get(key);
const linkedView = (): View | undefined => VIEWS.find((name) => name.toLowerCase() === linked("view"));

export const view = signal<View>(linkedView() ?? "PCA");
export const editingSheet = signal(false);
/** The open example's id, or "sandbox". */
export const example = signal<string | null>(linked("example"));

addEventListener("hashchange", () => {
  view.value = linkedView() ?? view.value;
});
effect(() => {
  const parts = [
    example.value && `example=${encodeURIComponent(example.value)}`,
    view.value !== "PCA" && `view=${view.value.toLowerCase()}`,
  ].filter(Boolean);
  history.replaceState(null, "", parts.length > 0 ? `#${parts.join("&")}` : location.pathname + location.search);
});

const systemDark = matchMedia("(prefers-color-scheme: dark)");
export const dark = signal(systemDark.matches);
systemDark.addEventListener("change", () => {
  dark.value = systemDark.matches;
});
effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});

/** A message about the last action, until it is dismissed. */
export const notice = signal<{ text: string; isError: boolean } | null>(null);

export function reportFailure(error: Error): void {
  notice.value = { text: error.message, isError: true };
}
