/** Something that the user can put right. The message is written for them. */
export class InputError extends Error {
  override name = "InputError";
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
