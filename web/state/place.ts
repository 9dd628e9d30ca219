// Where in the page the user is. The address holds the view and the example, never users' data.
import { effect, signal } from "@preact/signals";

export const linked = (key: string): string | null => new URLSearchParams(location.hash.slice(1)).get(key);

/** The id of a view, or null for the first one to show. */
export const view = signal<string | null>(linked("view"));
/** The open example's id, or "sandbox". */
export const example = signal<string | null>(linked("example"));

addEventListener("hashchange", () => {
  view.value = linked("view") ?? view.value;
});
effect(() => {
  const parts = [
    example.value && `example=${encodeURIComponent(example.value)}`,
    view.value && `view=${encodeURIComponent(view.value)}`,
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
export const notice = signal<{ text: string; isError: boolean; action?: { label: string; run(): void } } | null>(null);

export function reportFailure(error: Error): void {
  notice.value = { text: error.message, isError: true };
}
