// The `Verbs` interface, from the engine's own table.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { VerbEntry } from "../engine/src/records.js";
import { here } from "./places.js";

export async function writeVerbTypes(): Promise<void> {
  const bindings = await import(pathToFileURL(here("build/bindings/engine/bindings.js")).href);
  bindings.initSync({ module: readFileSync(here("build/bindings/engine/bindings_bg.wasm")) });
  const methods = (bindings.verbTable() as VerbEntry[]).flatMap(({ name, usage, summary }) => [
    "  /**",
    ...[`\`${usage}\``, "", ...summary.split("\n")].map((line) => `   * ${line}`.trimEnd()),
    "   */",
    `  ${name}(...words: Word[]): any;`,
  ]);
  const lines = [
    'import type { Word } from "./verbs.js";',
    "",
    "/** The verbs of the console. Each argument is one word, and the result is the reply's data. */",
    "export interface Verbs {",
    ...methods,
    "}\n",
  ];
  writeFileSync(here("engine/src/verbs.generated.ts"), lines.join("\n"));
}
