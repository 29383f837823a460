import { resolve } from "node:path";

/** A path under `apps/web`. */
export const here = (...parts: string[]) => resolve(import.meta.dirname, "..", ...parts);

/** A path from the repository's root. */
export const root = (...parts: string[]) => here("../..", ...parts);
