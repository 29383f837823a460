import type { RawViewer } from "#viewer";
import * as expect from "../engine/src/expect.js";
import type { Check, Reply } from "../engine/src/records.js";
import { call, messageOf } from "../engine/src/runtime.js";
import { runChecks } from "../engine/src/session.js";
import type { Verbs } from "../engine/src/verbs.generated.js";
import { type Word, bindVerbs, lineOf } from "../engine/src/verbs.js";
import { type View, toShare, viewLines, withView } from "./address.js";
import type { Display } from "./display.js";

/** `window.farpoint`: every verb, and what only a page can do. */
export type Farpoint = { [Name in keyof Verbs]: (...words: Word[]) => Promise<any> } & {
  execute(line: string): Promise<Reply>;
  page: {
    /** Resolves when the first picture is up, and rejects with the reason if there can be none. */
    ready: Promise<void>;
    /** Waits for the camera and the ground, draws that frame and then draws no more. */
    freeze(): Promise<void>;
    /** Draws again. */
    thaw(): void;
    /** The address of the present view, to share. */
    link(): string;
    checks(): Check[];
  };
};

/** Frames that a still picture is given, since the sky and the shadows are spread over several. */
const STILL_FRAMES = 2;

/** The viewer's verbs, and its view as an address. */
export class Page {
  readonly #viewer: RawViewer;
  readonly #display: Display;
  readonly #flush: () => Promise<void>;

  /** `flush` resolves when all that has been saved is on disk. */
  constructor(viewer: RawViewer, display: Display, flush: () => Promise<void>) {
    [this.#viewer, this.#display, this.#flush] = [viewer, display, flush];
  }

  harness(ready: Promise<void>): Farpoint {
    return {
      ...bindVerbs<Farpoint>(async (verb, words) => (await this.execute(lineOf(verb, words))).data),
      execute: (line) => this.execute(line),
      page: {
        ready,
        freeze: () => ready.then(() => this.#freeze()),
        thaw: () => void (this.#display.isHeld = false),
        link: () => toShare(this.address()).href,
        checks: runChecks,
      },
    };
  }

  async execute(line: string): Promise<Reply> {
    const reply = this.#run(expect.text("the line", line));
    await this.#flush();
    return reply;
  }

  /** Brings about an address's view. What cannot be done is said, and the rest goes on. */
  async go(url: URL): Promise<void> {
    for (const line of viewLines(url, (name) => this.#answer("inspect", name) !== undefined)) {
      try {
        // A far time is reached over many frames, so that no link can hang the tab.
        this.#run(line(), true);
      } catch (error) {
        this.#viewer.notify(`From the address: ${messageOf(error)}`);
      }
      if (this.#viewer.state().isRunning) await this.#display.until(() => !this.#viewer.state().isRunning);
    }
  }

  address(): URL {
    const view: View = { ...this.#run("camera").data, ...this.#viewer.state() };
    return withView(new URL(location.href), view, this.#viewer.subject() ?? "galaxy");
  }

  #run(line: string, spread = false): Reply {
    return call(() => this.#viewer.execute(line, spread));
  }

  #answer(verb: string, ...words: Word[]): unknown {
    try {
      return this.#run(lineOf(verb, words)).data;
    } catch {
      return undefined;
    }
  }

  async #freeze(): Promise<void> {
    const [display, viewer] = [this.#display, this.#viewer];
    display.isHeld = true;
    await display.until(() => display.isSettled && !viewer.state().isRunning && !viewer.state().isMoving);
    const goal = display.drawn + STILL_FRAMES;
    display.isHeld = false;
    await display.until(() => display.drawn >= goal);
    display.isHeld = true;
    await display.until(() => viewer.isIdle());
  }
}
