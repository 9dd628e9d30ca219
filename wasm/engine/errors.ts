import type { Message } from "../built/core.js";

/** Something that the user can put right. `detail` has the message's code and arguments. */
export class InputError extends Error {
  override name = "InputError";
  constructor(readonly detail: Message) {
    super(detail.text);
  }
}

/** What `work` gives, or its refusal. */
export function attempt<Value>(
  work: () => Value,
): { value: Value; refusal?: undefined } | { value?: undefined; refusal: Message } {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.detail };
    throw error;
  }
}

/** The caller's observer stopped a computation. Asking again resumes from the last finished step. */
export class Interrupted extends Error {
  override name = "Interrupted";
}

/** A job has advanced but is not finished. Asking again advances it further. */
export class Pending extends Error {
  override name = "Pending";
  constructor(readonly progress: number) {
    super();
  }
}
