/** A step's result. Its key stands for its options and everything before it. */
export interface Step<Value> {
  key: number;
  value: Value;
}

function release(value: unknown): void {
  if (typeof value === "object" && value && "delete" in value) (value as { delete(): void }).delete();
}

/** Keeps each step's last few results, enough for a before and an after, and frees what it drops. */
export class Cache {
  /** How often each step has run. */
  readonly runs: Record<string, number> = {};
  private readonly steps = new Map<string, Map<string, Step<unknown>>>();
  /** How many results have been made, which also numbers them. */
  made = 0;

  step<Value>(name: string, inputs: unknown[], make: () => Value, kept = 2): Step<Value> {
    const results = this.steps.get(name) ?? new Map<string, Step<unknown>>();
    this.steps.set(name, results);
    const id = JSON.stringify(inputs);
    let step = results.get(id);
    results.delete(id);
    if (!step) {
      // Freed first, so that the old and the new never need memory together.
      for (const [oldId, old] of results) {
        if (results.size < kept) break;
        results.delete(oldId);
        release(old.value);
      }
      step = { value: make(), key: this.made++ };
      this.runs[name] = (this.runs[name] ?? 0) + 1;
    }
    results.set(id, step);
    return step as Step<Value>;
  }

  clear(): void {
    for (const results of this.steps.values()) for (const step of results.values()) release(step.value);
    this.steps.clear();
  }
}
