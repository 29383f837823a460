import { compiled } from "./runtime.js";
import type { Packs } from "./session.js";

/** A worker's first message. All later ones are the engine's envelopes. */
export interface Briefing {
  module: WebAssembly.Module;
  universe: string;
  packs: Packs;
}

/** Leaves a core to the page. */
export function usualWorkers(): number {
  return Math.max(1, Math.min(4, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1));
}

/** Starts the web workers of a pool. */
export class Crew {
  readonly #count: number;
  readonly #packs: Packs;

  constructor(count: number, packs: Packs) {
    [this.#count, this.#packs] = [count, packs];
  }

  /** Where workers are missing or forbidden it gives none, and the engine does their work itself. */
  hire(universe: string): Port[] {
    const briefing = { module: compiled(), universe, packs: this.#packs };
    try {
      return Array.from({ length: this.#count }, () => new Port(briefing));
    } catch {
      return [];
    }
  }
}

/** The near end of one worker. */
class Port {
  readonly #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** None once the worker has failed. */
  #answers: Uint8Array[] | undefined = [];

  constructor(briefing: Briefing) {
    this.#worker.addEventListener("message", ({ data }) => this.#answers?.push(data));
    this.#worker.addEventListener("error", () => this.close());
    this.#worker.postMessage(briefing);
  }

  send(message: Uint8Array<ArrayBuffer>): void {
    this.#worker.postMessage(message, [message.buffer]);
  }

  receive(): Uint8Array[] | undefined {
    return this.#answers?.splice(0);
  }

  close(): void {
    this.#answers = undefined;
    this.#worker.terminate();
  }
}
