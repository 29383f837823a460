import { Opening, type RawSession, checks } from "#bindings";
import * as expect from "./expect.js";
import type { Check, Entity, Reply, Summary, VerbEntry, WorldEvent } from "./records.js";
import { Handle, call } from "./runtime.js";
import type { Scene, SceneOptions } from "./scene.js";
import { Socket } from "./socket.js";
import type { Store } from "./store.js";
import type { Verbs } from "./verbs.generated.js";
import { bindVerbs, lineOf, verbEntries } from "./verbs.js";

/** Star catalogues, shapes and authored systems, by the names of their files. */
export type Packs = Record<string, Uint8Array | ArrayBuffer>;

export interface SessionOptions {
  /** Where the verbs `save`, `load` and `record` keep their files. The default is in memory. */
  store?: Store;
  packs?: Packs;
}

export interface OpenOptions extends SessionOptions {
  /** Takes the place of the scenario's own. */
  seed?: string;
}

export interface ConnectOptions extends SessionOptions {
  /** A player's, or the operator's. */
  token?: string;
  /** The craft to follow from system to system. By default it is the player's first. */
  follow?: string;
}

/** How long a server may take to send its world, ms. */
const PATIENCE = 30_000;
/** Pixels along a side of a picture. */
const LONGEST_SIDE = 16_384;

/** A world, the clock that paces it, its camera and the verbs that drive them. */
export class Session {
  /** Every verb of the console, as a function that takes its words and returns its data. */
  readonly verbs: Verbs = bindVerbs((verb, words) => this.execute(lineOf(verb, words)).data);
  /** @internal */
  readonly handle: Handle<RawSession>;
  /** @internal */
  readonly packs: Packs;
  /** @internal */
  latestScene: Scene | undefined;
  #socket: Socket | undefined;

  private constructor(make: () => RawSession, options: SessionOptions) {
    this.handle = new Handle("session", make);
    this.packs = { ...options.packs };
  }

  /** Opens a scenario's TOML text, or a built-in name: `orbit`, `moonshot`, `hop`, `skirmish` or `outpost`. */
  static open(scenario: string, options: OpenOptions = {}): Session {
    const text = expect.text("the scenario", scenario);
    const seed = expect.optionalText("seed", expect.record("the options", options).seed);
    return new Session(() => opening(options).scenario(text, seed), options);
  }

  /** Goes on from a save's bytes, or plays a recording's. */
  static load(file: Uint8Array | ArrayBuffer, options: SessionOptions = {}): Session {
    const bytes = expect.bytes("the file", file);
    return new Session(() => opening(options).stored(bytes), options);
  }

  /**
   * Joins a server's world at `HOST[:PORT][/WORLD]`, perhaps after `ws://` or `wss://`.
   *
   * An order then returns at once, and shows in a later {@link frame}. If it is refused, {@link takeNews}
   * says why. A lost connection is made again.
   */
  static async connect(url: string, options: ConnectOptions = {}): Promise<Session> {
    const token = expect.optionalText("token", expect.record("the options", options).token);
    const follow = expect.optionalText("follow", options.follow);
    const [prepared, socket] = [call(() => opening(options)), new Socket(expect.text("the URL", url))];
    const client = crypto.getRandomValues(new BigUint64Array(1)).join();
    const handshake = new Handle("handshake", () => prepared.join(socket, client, token, follow));
    try {
      for (const deadline = performance.now() + PATIENCE; performance.now() < deadline; ) {
        const raw = handshake.use((it) => it.poll());
        if (raw) {
          const session = new Session(() => raw, options);
          session.#socket = socket;
          return session;
        }
        await socket.arrival(1000);
      }
      throw new Error("cannot join: the server did not answer in 30 s");
    } catch (error) {
      socket.close();
      throw error;
    } finally {
      handshake.free();
    }
  }

  /** Ticks since the start. There are 64 in a second. */
  get tick(): number {
    return this.handle.use((raw) => raw.tick());
  }

  /** In ISO 8601. */
  get date(): string {
    return this.handle.use((raw) => raw.date());
  }

  /** Of the whole world. It is the same on every platform. */
  get hash(): string {
    return this.handle.use((raw) => raw.hash());
  }

  /** Carries out one line of the console. */
  execute(line: string): Reply {
    return this.handle.use((raw) => raw.execute(expect.text("the line", line)));
  }

  /** Runs as fast as it can: to a time since the start, such as `"2h"`, or else to the scenario's end. */
  run(until?: string): Summary {
    return this.handle.use((raw) => raw.run(expect.optionalText("the time", until)));
  }

  /** Runs for a frame of `elapsed` seconds of wall time at the clock's warp, and returns its events. */
  frame(elapsed: number): WorldEvent[] {
    return this.handle.use((raw) => raw.frame(expect.number("the elapsed time", elapsed, 0)));
  }

  /** A craft, by its name or its id. */
  entity(name: string): Entity {
    return this.verbs.inspect(expect.text("the name", name));
  }

  /** Every craft. To draw many, {@link scene} is quicker. */
  entities(): Entity[] {
    return this.verbs.entities();
  }

  /** What the camera sees. The camera's verbs, such as `follow` and `look`, move it. */
  scene(options: SceneOptions): Scene {
    const { width, height, pixelRatio = 1, elapsed = 0 } = expect.record("the options", options);
    expect.number("width", width, 0, LONGEST_SIDE);
    expect.number("height", height, 0, LONGEST_SIDE);
    expect.number("pixelRatio", pixelRatio, 0.1, 16);
    expect.number("elapsed", elapsed, 0);
    const scene: Scene = this.handle.use((raw) => raw.scene(width, height, pixelRatio, elapsed));
    return (this.latestScene = scene);
  }

  /** The bytes of a save, which every host of Farpoint opens. */
  save(): Uint8Array {
    return this.handle.use((raw) => raw.save());
  }

  /** What a player should be told since the last call: refused orders, and the state of the connection. */
  takeNews(): string[] {
    return this.handle.use((raw) => raw.news());
  }

  /** Frees its memory and closes its connection. */
  dispose(): void {
    this.#socket?.close();
    this.handle.free();
  }
}

/** @internal */
export function opening(options: SessionOptions): Opening {
  const { store, packs = {} } = expect.record("the options", options);
  const files = Object.entries(expect.record("packs", packs));
  const checked = files.map(([name, file]) => [name, expect.bytes(name, file)] as const);
  if (store !== undefined) expect.record("store", store);
  const packed = checked.reduce((it, [name, bytes]) => it.withPack(name, bytes), new Opening());
  return store ? packed.withStore(store) : packed;
}

/** The table of verbs. */
export function listVerbs(): VerbEntry[] {
  return structuredClone(verbEntries());
}

/** Runs the capability checks, which takes some seconds. */
export function runChecks(): Check[] {
  return call(checks);
}
