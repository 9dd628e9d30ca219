// Each column's role, to see and to change.

import type { JSX } from "preact";
import { ROLES } from "../../../wasm/engine/features/design/options.js";
import type { Roles } from "../../../wasm/engine/features/design/roles.js";
import { FIELDS } from "../../../wasm/engine/features/fields.js";
import type { Role } from "../../../wasm/engine/index.js";
import type { Shown } from "../../state/answers.js";
import { change, settings } from "../../state/settings.js";
import { Menu } from "../../views/parts/controls.js";
import { Headings } from "../../views/parts/table.js";

const OPTIONS = Object.entries(ROLES) as [Role, string][];

function setRole(column: string, role: Role | null): void {
  const others = settings.value.design.roles.filter((each) => each.column !== column);
  change({ design: { roles: role ? [...others, { column, role }] : others } });
}

export const ignoreColumns = (columns: string[]): void =>
  change({
    design: {
      roles: [
        ...settings.value.design.roles.filter(({ column }) => !columns.includes(column)),
        ...columns.map((column) => ({ column, role: "ignored" as const })),
      ],
    },
  });

function setTechnical(column: string, technical: boolean): void {
  change({
    input: {
      technical: [...settings.value.input.technical.filter((each) => each.column !== column), { column, technical }],
    },
  });
}

export function RolesCard({ roles: { value: roles, fresh } }: { roles: Shown<Roles> }): JSX.Element | null {
  if (!roles) return null;
  const { design, input } = settings.value;
  return (
    <section class="card" aria-busy={!fresh}>
      <div class="card-head">
        <h2>The role of each column</h2>
      </div>
      <small>
        A studied column is one that you want to know about. The effects of one that is allowed for are taken out first.{" "}
        {FIELDS.design.roles.help}
      </small>
      <div class="scroll">
        <table aria-label="Roles of the columns">
          <Headings names={["Column", "Role", "Technical", "Why"]} />
          <tbody>
            {roles.columns.map(({ column, role, technical, chosen, why }) => (
              <tr key={column}>
                <th scope="row">{column}</th>
                <td>
                  <Menu
                    aria-label={`Role of ${column}`}
                    value={design.roles.findLast((each) => each.column === column)?.role ?? role}
                    options={OPTIONS}
                    onChange={(next) => setRole(column, next)}
                  />
                </td>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`${column} is technical`}
                    checked={input.technical.findLast((each) => each.column === column)?.technical ?? technical}
                    onChange={({ currentTarget }) => setTechnical(column, currentTarget.checked)}
                  />
                </td>
                <td>
                  {why.text}{" "}
                  {chosen && (
                    <button
                      type="button"
                      class="link"
                      aria-label={`Role of ${column}: use the default`}
                      onClick={() => setRole(column, null)}
                    >
                      Use the default
                    </button>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
