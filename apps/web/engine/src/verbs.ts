import { verbTable } from "#bindings";
import * as expect from "./expect.js";
import type { Vec3, VerbEntry } from "./records.js";
import { call } from "./runtime.js";

/** One word of a verb. A boolean is `on` or `off`, and a vector is three words. */
export type Word = string | number | boolean | Vec3;

let table: VerbEntry[] | undefined;

/** @internal */
export function verbEntries(): VerbEntry[] {
  return (table ??= call(verbTable) as VerbEntry[]);
}

/** @internal The line for a verb and its words. No word can become two, or a comment. */
export function lineOf(verb: string, words: Word[]): string {
  return [verb, ...words.map((word, index) => spell(`word ${index + 1} of ${verb}`, word))].join(" ");
}

function spell(name: string, word: Word): string {
  if (typeof word === "boolean") return word ? "on" : "off";
  if (typeof word === "number") return String(expect.number(name, word));
  if (typeof word === "object") return expect.vector(name, word).join(" ");
  const text = expect.text(name, word);
  const quote = ['"', "'"].find((mark) => !text.includes(mark));
  if (!quote) throw new RangeError(`${name} cannot have both kinds of quotation mark`);
  return quote + text + quote;
}

/** @internal A function for each verb of the table. */
export function bindVerbs<T>(run: (verb: string, words: Word[]) => unknown): T {
  const bound = verbEntries().map(({ name }) => [name, (...words: Word[]) => run(name, words)]);
  return Object.fromEntries(bound) as T;
}
