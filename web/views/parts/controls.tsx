// Form controls, each with its explanation in place.

import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Column } from "../../../wasm/engine/index.js";
import { reportFailure } from "../../state/place.js";
import { toggled } from "../../state/selection.js";

interface Input<Value> {
  label: string;
  help?: ComponentChildren;
  value: Value;
  onChange(value: Value): void;
}

export type MenuOption<Value> = readonly [value: Value, text: string];

export const plainOptions = (names: string[]): MenuOption<string>[] => names.map((name) => [name, name]);
export const orNone = (none: string, names: string[]): MenuOption<string | null>[] => [
  [null, none],
  ...plainOptions(names),
];

/** The columns that an analysis can use; `factors` leaves out covariates. */
export const usable = (columns: Column[], factors = false): string[] =>
  columns
    .filter(({ type, levels }) => (type === "factor" || (!factors && type === "covariate")) && levels.length > 1)
    .map(({ name }) => name);

function Labelled({
  label,
  help,
  children,
}: {
  label: string;
  help?: ComponentChildren;
  children: (ids: { id: string; "aria-describedby"?: string }) => JSX.Element;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": help ? `${id}-help` : undefined })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

/** A value that is not among the options is shown too, so the control never misstates the settings. */
export function Menu<Value>({
  value,
  options,
  onChange,
  ...rest
}: Omit<Input<Value>, "label"> & { options: MenuOption<Value>[]; id?: string; "aria-label"?: string }): JSX.Element {
  const all: MenuOption<Value>[] = options.some(([each]) => each === value)
    ? options
    : [...options, [value, value === null ? "Choose…" : String(value)]];
  return (
    <select
      {...rest}
      value={all.findIndex(([each]) => each === value)}
      onChange={({ currentTarget }) => onChange(all[Number(currentTarget.value)]?.[0] as Value)}
    >
      {all.map(([, text], i) => (
        <option key={i} value={i}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Select<const Value>({
  label,
  help,
  ...menu
}: Input<Value> & { options: MenuOption<Value>[] }): JSX.Element {
  return (
    <Labelled label={label} help={help}>
      {(ids) => <Menu {...ids} {...menu} />}
    </Labelled>
  );
}

export function Check({ label, help, value, onChange }: Input<boolean>): JSX.Element {
  return (
    <div class="field">
      <label class="check">
        <input type="checkbox" checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
        {label}
      </label>
      {help && <small>{help}</small>}
    </div>
  );
}

export function Checks({
  label,
  help,
  value,
  onChange,
  options,
}: Input<string[]> & { options: MenuOption<string>[] }): JSX.Element {
  const all = [...options, ...plainOptions(value.filter((name) => !options.some(([each]) => each === name)))];
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="list">
        {all.map(([name, text]) => (
          <label class="check" key={name}>
            <input type="checkbox" checked={value.includes(name)} onChange={() => onChange(toggled(value, name))} />
            {text}
          </label>
        ))}
      </div>
      {help && <small>{help}</small>}
    </fieldset>
  );
}

/** Empty stands for null, which `empty` names. A value out of range is explained and put back. */
export function NumberField({
  label,
  help,
  value,
  onChange,
  empty,
  ...range
}: Input<number | null> & { min: number; max: number; step: number | "any"; empty?: string }): JSX.Element {
  // Set by hand, and only when the setting changes, so that a redraw does not undo typing.
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current) field.current.value = String(value ?? "");
  }, [value]);
  const commit = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.checkValidity()) return onChange(input.value === "" ? null : input.valueAsNumber);
    reportFailure(new Error(`${label}: ${input.validationMessage}`));
    input.value = String(value ?? "");
  };
  return (
    <Labelled label={label} help={help}>
      {(ids) => (
        <input ref={field} {...ids} {...range} type="number" required={!empty} placeholder={empty} onChange={commit} />
      )}
    </Labelled>
  );
}

export function Slider({
  label,
  help,
  value,
  onChange,
  ...range
}: Input<number> & { min: number; max: number; step: number }): JSX.Element {
  return (
    <Labelled label={`${label}: ${value}`} help={help}>
      {(ids) => (
        <input
          {...ids}
          {...range}
          type="range"
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
      )}
    </Labelled>
  );
}

export function Fold({
  title,
  open,
  children,
}: {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <details class="fold" open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

/** A button for work that can fail. */
export function Action({
  run,
  children,
  ...rest
}: {
  run(): Promise<unknown>;
  children: ComponentChildren;
  class?: string;
  disabled?: boolean;
  "aria-label"?: string;
}): JSX.Element {
  return (
    <button type="button" {...rest} onClick={() => run().catch(reportFailure)}>
      {children}
    </button>
  );
}

export function OpenFile({ label, onFile }: { label: string; onFile(file: File): Promise<unknown> }): JSX.Element {
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    input.value = "";
    if (file) onFile(file).catch(reportFailure);
  };
  return (
    <label class="button">
      <input type="file" class="unseen" onChange={choose} />
      {label}
    </label>
  );
}
