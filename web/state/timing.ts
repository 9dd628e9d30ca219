// performance.measure("pca") and ("pvca"): from the choice of the second file until each can be seen.

const starts = new Map<string, number>();

/** `start` is null while a file is still to come. */
export function startTiming(start: number | null): void {
  for (const name of ["pca", "pvca"]) {
    performance.clearMeasures(name);
    if (start === null) starts.delete(name);
    else starts.set(name, start);
  }
}

export function seen(name: "pca" | "pvca"): void {
  const start = starts.get(name);
  if (start !== undefined) performance.measure(name, { start });
  starts.delete(name);
}
