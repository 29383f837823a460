import { Input, type RawViewer, Screen } from "#viewer";
import { Crew, usualWorkers } from "../engine/src/crew.js";
import { call, messageOf } from "../engine/src/runtime.js";
import type { Settings } from "./address.js";
import { listen, readGamepad, watchSize } from "./events.js";

/** What keeps the page from drawing, and what the visitor can do about it. */
export class NoGraphics extends Error {
  readonly advice =
    "The viewer draws with WebGPU, which current Chrome, Edge, Firefox and Safari have on most devices, " +
    "with hardware acceleration on. The engine itself is running, as window.farpoint.";
}

/** A device that is lost more often than this in a minute is given up. */
const MOST_LOSSES = 3;

/** The viewer's frames, on a canvas. */
export class Display {
  /** While set, frames stream their ground and are not drawn. */
  isHeld = false;
  /** Counts the frames that have been handed to the GPU. */
  drawn = 0;
  /** Whether the ground and clouds of the last frame that was not drawn were all there. */
  isSettled = false;
  readonly #viewer: RawViewer;
  readonly #canvas: HTMLCanvasElement;
  readonly #settings: Settings;
  readonly #input = new Input();
  readonly #size: () => [number, number, number];
  #losses: number[] = [];
  #waiting: (() => void)[] = [];

  constructor(viewer: RawViewer, canvas: HTMLCanvasElement, settings: Settings) {
    [this.#viewer, this.#canvas, this.#settings, this.#size] = [viewer, canvas, settings, watchSize(canvas)];
    listen(canvas, this.#input);
  }

  /** Opens the GPU. Without one the world still runs. */
  async attach(): Promise<void> {
    if (!isSecureContext) throw new NoGraphics("WebGPU needs a page that is served over HTTPS, or from localhost");
    if (!("gpu" in navigator)) throw new NoGraphics("This browser has no WebGPU");
    const screen = await Screen.open(this.#canvas).catch((error: unknown) => {
      throw new NoGraphics(`WebGPU is not available here: ${messageOf(error)}`);
    });
    const { producer, detail } = this.#settings;
    call(() => this.#viewer.attach(screen, new Crew(usualWorkers(), {}), producer, detail));
  }

  /** If the device has been lost, as a hidden tab's can be, opens another. */
  recover(): Promise<void> | undefined {
    const reason = document.hidden ? undefined : this.#viewer.takeLoss();
    if (reason === undefined) return undefined;
    this.#losses = [...this.#losses.filter((at) => performance.now() - at < 60_000), performance.now()];
    if (this.#losses.length <= MOST_LOSSES) return this.attach();
    return Promise.reject(new NoGraphics(`The graphics device keeps being lost: ${reason}`));
  }

  frame(elapsed: number, isSeen: boolean): void {
    const [viewer, began] = [this.#viewer, performance.now()];
    readGamepad(this.#input);
    viewer.update(this.#input, ...this.#size(), elapsed);
    const updated = performance.now();
    if (isSeen && !this.isHeld && viewer.draw()) {
      this.drawn += 1;
      viewer.reportTimings(elapsed, (updated - began) / 1000, (performance.now() - updated) / 1000);
    } else if (isSeen || this.isHeld) {
      this.isSettled = viewer.stream();
    }
    const copied = viewer.takeCopied();
    if (copied) navigator.clipboard?.writeText(copied).catch(() => viewer.notify("The browser would not copy that"));
    for (const wake of this.#waiting.splice(0)) wake();
  }

  /** Resolves after the first of the frames to come at which a condition holds. */
  async until(holds: () => boolean): Promise<void> {
    do await new Promise<void>((wake) => this.#waiting.push(wake));
    while (!holds());
  }
}
