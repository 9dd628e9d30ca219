// The answer about the groups, and the design that it rests on.
import type { JSX } from "preact";
import { designSentence, leftOutNotes } from "../../../wasm/engine/features/design/roles.js";
import { separationFinding, separationTone } from "../../../wasm/engine/features/pca/findings.js";
import { textsOf } from "../../../wasm/engine/messages.js";
import { useAnswer } from "../../state/answers.js";
import { view } from "../../state/place.js";
import { editingSheet } from "../../state/selection.js";
import { change } from "../../state/settings.js";
import { current } from "../../views/parts/current.js";
import { Fault, Finding } from "../../views/parts/layout.js";

export function Verdict({ when }: { when?: boolean }): JSX.Element {
  const separation = useAnswer("separation", { when });
  const result = current(separation);
  if (separation.error) return <Fault cause={separation.error} />;
  return (
    <Finding
      text={result && separationFinding(result)}
      waiting="Testing whether the groups differ…"
      tone={result && separationTone(result)}
    />
  );
}

/** A sentence, with the way to the view that has more on it. */
export const Pointer = ({
  text,
  to,
  label = `Open ${to}`,
}: {
  text: string;
  to: string;
  label?: string;
}): JSX.Element => (
  <p class="pointer">
    {text}
    <button type="button" onClick={() => (view.value = to.toLowerCase())}>
      {label}
    </button>
  </p>
);

export function DesignLine(): JSX.Element | null {
  const roles = useAnswer("roles");
  if (!roles.value?.comparison) return null;
  const { comparison, leftOut } = roles.value;
  const text = [designSentence(comparison), ...textsOf(leftOutNotes(leftOut))].join(" ");
  return (
    <div class={roles.fresh ? "design" : "design stale"}>
      <Pointer text={text} to="Design" label="Change the design" />
    </div>
  );
}

export function NoSheet(): JSX.Element {
  const typeGroups = () => {
    editingSheet.value = true;
    view.value = "data";
  };
  return (
    <p>
      To compare groups, choose an experiment file or{" "}
      <button type="button" onClick={typeGroups}>
        type the groups
      </button>
    </p>
  );
}

/** Shows a term's designed PCA. */
export function showTerm(group: string, beyond: boolean): void {
  change({ pca: { group, beyond } });
  view.value = "pca";
}
