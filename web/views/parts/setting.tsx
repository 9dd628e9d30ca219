// A setting's control, from its declaration.

import type { JSX } from "preact";
import type { SettingsPatch, Slot } from "../../../wasm/engine/settings/settings.js";
import { assemble, patched, slotOf, valueAt } from "../../../wasm/engine/settings/settings.js";
import { forget } from "../../state/choices.js";
import { change, resolution, settings } from "../../state/settings.js";
import type { MenuOption } from "./controls.js";
import { Check, Checks, NumberField, Select } from "./controls.js";

interface Props<Value> {
  field: { fallback: Value };
  /** For a setting whose options come from the study. */
  options?: MenuOption<Value extends (infer Part)[] ? Part : Value>[];
  /** Where the control needs another wording than the declaration's. */
  help?: string;
  /** What to show while the setting is null. */
  otherwise?: Value;
  /** Changes that go with this one. */
  along?(value: Value): SettingsPatch;
}

/** Says where a default comes from, or offers to go back to it. */
function Origin({ slot }: { slot: Slot }): JSX.Element | null {
  const reason = resolution.value?.reasons[slot.path];
  if (!slot.field.derive || !reason) return null;
  if (reason.source === "derived") return <> {reason.why.text}</>;
  if (reason.source === "usual") return null;
  return (
    <>
      {" "}
      <button
        type="button"
        class="link"
        aria-label={`${slot.field.label}: use the default`}
        onClick={() => forget(slot.field)}
      >
        Use the default
      </button>
    </>
  );
}

export function Setting<Value>({ field: declared, options, otherwise, along, ...props }: Props<Value>): JSX.Element {
  const slot = slotOf(declared);
  const { label, control, derive } = slot.field;
  const words = props.help ?? slot.field.help;
  const help = (words || derive) && (
    <>
      {words}
      <Origin slot={slot} />
    </>
  );
  const value = valueAt(settings.value, slot) ?? otherwise ?? null;
  const onChange = (next: unknown) =>
    change(
      patched(
        assemble((each) => (each === slot ? next : undefined)),
        along?.(next as Value) ?? {},
      ) as SettingsPatch,
    );
  const shared = { label, help, onChange };
  if (Array.isArray(value)) return <Checks {...shared} value={value} options={options as MenuOption<string>[]} />;
  if (control?.type === "number") {
    const { type: _type, ...range } = control;
    return <NumberField {...shared} {...range} value={value as number | null} />;
  }
  if (options || control?.type === "menu")
    return (
      <Select<unknown>
        {...shared}
        value={value}
        options={options ?? (control?.type === "menu" ? control.options : [])}
      />
    );
  return <Check {...shared} value={value === true} />;
}
