import { featureNamed } from "../engine/features/index.js";
import type { Offered } from "./flags.js";
import { COMMANDS, FLAGS } from "./flags.js";

const INDENT = 30;

function entry({ name, takes, repeats, help, slot }: Offered): string {
  const negation =
    !takes && slot && slot.field.fallback !== false && typeof slot.field.fallback !== "string" ? "[no-]" : "";
  const usage = `  --${negation}${name}${takes ? ` ${takes}` : ""}${repeats ? "..." : ""}`;
  return `${usage.length < INDENT - 1 ? usage.padEnd(INDENT) : `${usage}\n${" ".repeat(INDENT)}`}${help}`;
}

/** Where two settings read one flag, the first describes it. */
const entries = (flags: Offered[]): string[] =>
  flags.filter((flag) => flag === flags.find(({ name }) => name === flag.name)).map(entry);

const isShared = ({ commands }: Offered): boolean => commands.length === COMMANDS.length;

export const HELP = [
  "Usage:",
  `${"  designpca [--port N]".padEnd(46)}serve the page on loopback`,
  ...COMMANDS.map(
    (name) => `  designpca ${name.padEnd(8)} EXPRESSION [EXPERIMENT]  ${featureNamed(name).command?.about}`,
  ),
  "",
  "Every analysis:",
  ...entries(FLAGS.filter(isShared)),
  ...COMMANDS.flatMap((name) => {
    const own = entries(FLAGS.filter((flag) => !isShared(flag) && flag.commands.includes(name)));
    return own.length > 0 ? ["", `${name}:`, ...own] : [];
  }),
  "",
  'An option followed by "..." may be repeated. Bad input exits with 2.',
].join("\n");
