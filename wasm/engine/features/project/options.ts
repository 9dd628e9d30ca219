import { say } from "../../messages.js";
import { proposed } from "../../settings/field.js";
import { toggle } from "../../settings/kinds.js";
import { column, controlOf, level } from "../../settings/sheet-kinds.js";

const group = column({
  label: "Centre on own controls, in",
  help: "Centring on this study's controls cancels what differs between laboratories.",
  flag: "group",
});

export const projectFields = {
  group,
  reference: level(group, {
    label: "Control group",
    flag: "reference",
    guessed: true,
    derive: (fitting) => proposed(controlOf(fitting, fitting.of(group)), say("namedAsControl")),
  }),
  checkScale: toggle({
    label: "Refuse another scale",
    help: "Stops raw values from being placed on axes made from logs, and the reverse.",
    fallback: true,
    flags: [
      {
        name: "prepare",
        takes: "KIND",
        help: "Any kind but auto switches the check of the scale off.",
        read: ([kind]) => kind === "auto",
      },
    ],
  }),
};
