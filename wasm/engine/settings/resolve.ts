// From choices to the settings in force. The page, the command and the engine have no other way there.

import type { Message } from "../../built/core.js";
import { attempt } from "../errors.js";
import { FIELDS } from "../features/fields.js";
import { say } from "../messages.js";
import type { Pipeline } from "../pipeline.js";
import type { Fitting } from "./field.js";
import { isFitted } from "./field.js";
import type { Choices, SectionName, Settings, Slot } from "./settings.js";
import { assemble, fallbacks, SLOTS, slotOf, valueAt } from "./settings.js";

export interface Reason {
  source: "chosen" | "derived" | "usual";
  why: Message;
}

/** A choice that this study cannot meet. It stays stored, and applies again once a study can. */
export interface Unmet {
  path: string;
  cause: Message;
}

export interface Resolution {
  settings: Settings;
  /** By path: "pca.group". */
  reasons: Record<string, Reason>;
  unmet: Unmet[];
}

/** With `sections`, only those are resolved, and the others are absent. */
export function resolve(choices: Choices, pipeline: Pipeline, sections?: readonly SectionName[]): Resolution {
  const values = new Map<Slot, unknown>();
  const reasons: Resolution["reasons"] = {};
  const unmet: Unmet[] = [];

  function of<Value>(field: { fallback: Value }): Value {
    const slot = slotOf(field);
    if (!values.has(slot)) values.set(slot, settle(slot));
    return values.get(slot) as Value;
  }
  const { samplesIn, key } = FIELDS.input;
  const whole = () => pipeline.joined({ ...fallbacks.input, samplesIn: of(samplesIn), key: of(key) });
  const study = () => pipeline.joined(settingsOf(["input"]).input);
  const settingsOf = (wanted?: readonly SectionName[]) =>
    assemble<Settings>(({ field, section }) => ((wanted?.includes(section) ?? true) ? of(field) : undefined));

  function settle(slot: Slot): unknown {
    const { field, path, section } = slot;
    // Files that cannot be joined are no fault of the choice that happens to be checked first.
    if (isFitted(field)) (section === "input" ? whole : study)();
    const each: Fitting["each"] = (parts, check) =>
      parts.flatMap((part) => {
        const { value, refusal } = attempt(() => check(part));
        if (refusal) unmet.push({ path, cause: refusal });
        return value === undefined ? [] : [value];
      });
    const fitting = { pipeline, study, whole, of, each };
    const choice = valueAt(choices, slot);
    const [chosen] =
      choice !== undefined && field.check ? each([choice], () => field.check?.(choice, fitting)) : [choice];
    const derived = chosen === undefined ? field.derive?.(fitting) : undefined;
    const source = chosen !== undefined ? "chosen" : derived ? "derived" : "usual";
    reasons[path] = { source, why: derived?.why ?? say(source === "chosen" ? "chosen" : "usual") };
    return chosen !== undefined ? chosen : derived ? derived.value : field.fallback;
  }

  return { settings: settingsOf(sections), reasons, unmet };
}

export const setAside = ({ path, cause }: Unmet): Message =>
  say("setAside", SLOTS.find((slot) => slot.path === path)?.field.label ?? path, cause.text);
