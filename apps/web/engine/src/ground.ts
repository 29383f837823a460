import { RawGround } from "#bindings";
import { Crew, usualWorkers } from "./crew.js";
import * as expect from "./expect.js";
import { Handle, call } from "./runtime.js";
import { Session } from "./session.js";

export interface GroundOptions {
  /** Web workers. With 0, and in Node, each update makes one tile itself. The default is up to 4. */
  workers?: number;
  /** The most pixels across that a cell may look, from 0.5 to 1,024. A triangle's side is two cells. 8 by default. */
  cellPixels?: number;
  /** The most tiles held at once. If more are wanted, all the ground is coarser. 768 by default. */
  tiles?: number;
}

/**
 * A mesh of 33 by 33 vertices, which meets its neighbours with no crack.
 *
 * It is the same object for as long as its vertices are the same, so it can be the key of a `Map`.
 */
export interface Patch {
  /** The address of its body. */
  readonly body: string;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Linear albedos, as red, green and blue. */
  readonly colours: Float32Array;
  /** Of its triangles, anticlockwise from above. All patches share one array. */
  readonly indices: Uint16Array;
  /** From its own axes to render space, column by column. Each update rewrites it. */
  readonly matrix: Float64Array;
}

export interface GroundStatus {
  /** Whether all that the latest scene needs is there. */
  settled: boolean;
  patches: number;
  pending: number;
  /** Why a tile could not be made. Its parent is drawn in its place. */
  failure: string | null;
}

/** A slot, a body, a count of new floats, and a matrix. */
const ROW = 3 + 16;

/** The terrain of every solid body that a session's camera sees. */
export class Ground {
  readonly #session: Session;
  readonly #handle: Handle<RawGround>;
  readonly #indices = call(() => RawGround.triangles());
  readonly #bySlot: Patch[] = [];

  constructor(session: Session, options: GroundOptions = {}) {
    if (!(session instanceof Session)) expect.refuse("the session", "a Session", session);
    const { workers = usualWorkers(), cellPixels = 8, tiles = 768 } = expect.record("the options", options);
    const crew = new Crew(expect.integer("workers", workers, 0, 64), session.packs);
    expect.number("cellPixels", cellPixels, 0.5, 1024);
    expect.integer("tiles", tiles, 48, 16_384);
    this.#session = session;
    this.#handle = new Handle("ground", () => new RawGround(crew, cellPixels, tiles));
  }

  /**
   * The patches to draw in the session's latest scene. Call it once a frame.
   *
   * It never waits: until finer patches have come, coarser ones stand in.
   */
  update(): Patch[] {
    const rows = this.#session.handle.use((session) => this.#handle.use((raw) => raw.update(session)));
    const [shown, vertices] = [[] as Patch[], this.#handle.use((raw) => raw.takeVertices())];
    for (let at = 0, read = 0; at < rows.length; at += ROW) {
      const [slot, body, floats] = [rows[at]!, rows[at + 1]!, rows[at + 2]!];
      if (floats > 0) this.#bySlot[slot] = this.#build(vertices.slice(read, (read += floats)), body);
      this.#bySlot[slot]!.matrix.set(rows.subarray(at + 3, at + ROW));
      shown.push(this.#bySlot[slot]!);
    }
    return shown;
  }

  get status(): GroundStatus {
    return this.#handle.use((raw) => raw.status());
  }

  /** Frees its memory and ends its workers. */
  dispose(): void {
    this.#handle.free();
  }

  #build(all: Float32Array, body: number): Patch {
    const third = (index: number) => all.subarray((index * all.length) / 3, ((index + 1) * all.length) / 3);
    return {
      body: this.#session.latestScene?.bodies[body]?.id ?? "",
      positions: third(0),
      normals: third(1),
      colours: third(2),
      indices: this.#indices,
      matrix: new Float64Array(16),
    };
  }
}
