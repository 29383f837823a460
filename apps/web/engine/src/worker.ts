// A web worker's entry point: the engine's own host loop, with one job between looks at its messages.

import { TaskHost, initSync } from "#bindings";
import type { Briefing } from "./crew.js";
import { opening } from "./session.js";

let host: TaskHost | undefined;
let isWorking = false;
/** A message to itself yields to the pool's, with none of a timer's delay. */
const turns = new MessageChannel();

function answer(message: Uint8Array | undefined): boolean {
  if (message) postMessage(message, { transfer: [message.buffer] });
  return message !== undefined;
}

function takeTurn(): void {
  isWorking = true;
  turns.port1.postMessage(null);
}

turns.port2.addEventListener("message", () => {
  isWorking = false;
  if (answer(host?.work())) takeTurn();
});
turns.port2.start();

addEventListener("message", ({ data }: MessageEvent<Briefing | Uint8Array>) => {
  if (data instanceof Uint8Array) {
    answer(host?.accept(data));
    if (!isWorking) takeTurn();
  } else {
    initSync({ module: data.module });
    host = new TaskHost(data.universe, opening({ packs: data.packs }));
    answer(host.ready());
  }
});
