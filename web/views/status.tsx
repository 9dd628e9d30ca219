import type { JSX } from "preact";
import { activity, cancel, cancelled, resume } from "../state/scheduler.js";

/** What the engine is doing, and the way to stop it. */
export function Status(): JSX.Element | null {
  if (cancelled.value)
    return (
      <div class="status stopped" role="status">
        Cancelled.{" "}
        <button type="button" onClick={resume}>
          Resume
        </button>
      </div>
    );
  if (!activity.value) return null;
  const { label, progress } = activity.value;
  return (
    <div class="status" role="status">
      {label}…
      {progress === null ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress key="known" aria-label={label} value={progress} />
      )}
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
