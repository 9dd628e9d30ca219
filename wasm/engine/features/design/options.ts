import type { Design, Role, RoleChoice } from "../../../built/core.js";
import type { Held } from "../../pipeline.js";
import type { Fitting } from "../../settings/field.js";
import { list, readOneOf } from "../../settings/kinds.js";
import { columnName } from "../../settings/sheet-kinds.js";
import { readPair } from "../data/edit-options.js";
export const ROLES: Record<Role, string> = {
  studied: "Studied",
  allowed: "Allowed for",
  unit: "Unit",
  ignored: "Ignored",
};

const NAMES = Object.keys(ROLES) as Role[];

function readRole(text: string, flag: string): RoleChoice {
  const [column, role] = readPair(text);
  return { column, role: readOneOf(role, `The role after ${flag} COLUMN=`, NAMES) };
}

/** Only those that the user chose. The core proposes the rest. */
const roles = list<RoleChoice>(
  (part) => typeof Object(part).column === "string" && NAMES.includes(Object(part).role),
  `COLUMN=${NAMES.join("|")}`,
  readRole,
  {
    label: "Roles of columns",
    help: "A unit, such as a subject or a cage, is what was replicated: its samples are not independent.",
    flag: { name: "role", commands: "all" },
    check: (chosen, fitting) =>
      fitting.each(chosen, ({ column, role }) => ({ column: columnName(fitting, column), role })),
  },
);

export const designFields = { roles };

export const proposal = ({ pipeline, study, of }: Fitting): Held<"Design"> & Design =>
  pipeline.design(study(), of(roles));
