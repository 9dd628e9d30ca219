import { useRef } from "preact/hooks";
import type { Shown } from "../../state/answers.js";

type Values<Answers extends Shown<unknown>[]> = { [K in keyof Answers]: NonNullable<Answers[K]["value"]> };

/**
 * Makes something from answers, only while all are current, so that results of different states
 * never meet. Meanwhile it keeps the last one, marked as not fresh. It is made again when an answer
 * or one of `also` changes.
 */
export function useDerived<const Answers extends Shown<unknown>[], Value>(
  answers: Answers,
  also: unknown[],
  make: (...values: Values<Answers>) => Value,
): Shown<NonNullable<Value>> {
  const last = useRef<{ inputs: unknown[]; value: Value } | null>(null);
  const values = answers.map(({ value }) => value);
  const fresh = answers.every((answer) => answer.fresh);
  const inputs = [...values, ...also];
  if (values.includes(undefined)) last.current = null;
  else if (fresh && !last.current?.inputs.every((input, i) => input === inputs[i]))
    last.current = { inputs, value: make(...(values as Values<Answers>)) };
  return { value: last.current?.value ?? undefined, fresh, error: answers.find(({ error }) => error)?.error };
}

/** An answer's value, only if it is current. */
export const current = <Value>({ value, fresh }: Shown<Value>): Value | undefined => (fresh ? value : undefined);

/** One of several things that were made together. */
export const part = <Value, Part>(made: Shown<Value>, pick: (value: Value) => Part | undefined): Shown<Part> => ({
  ...made,
  value: made.value && pick(made.value),
});
