// node tests/core/fuzz/run.mjs [SECONDS]: runs each fuzzer. A failing input is left in build/.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";

for (const target of ["matrix", "sheet"]) {
  const corpus = `build/corpus-${target}`;
  mkdirSync(corpus, { recursive: true });
  const options = [
    `-max_total_time=${process.argv[2] ?? 60}`,
    "-max_len=1500",
    "-timeout=10",
    "-artifact_prefix=build/",
    "-verbosity=0",
    "-print_final_stats=1",
  ];
  execFileSync(`build/native/tests/core/fuzz_${target}`, [...options, corpus, "tests/core/fuzz/seeds"], {
    stdio: "inherit",
  });
}
