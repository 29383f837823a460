import { RawSwarm } from "#bindings";
import * as expect from "./expect.js";
import type { Vec3 } from "./records.js";
import { Handle } from "./runtime.js";

export interface Sphere {
  /** Your own, from 0 to 2³² - 1. */
  id: number;
  position: Vec3;
  radius: number;
  /** At rest by default. */
  velocity?: Vec3;
  /** 1 kg by default. */
  mass?: number;
  /** From 0 to 1. 1 by default. */
  restitution?: number;
}

export interface SphereContact {
  /** The ids of the two. */
  a: number;
  b: number;
  /** Seconds into the step. */
  time: number;
  point: Vec3;
  normal: Vec3;
  penetration: number;
  relative_speed: number;
}

const ZERO = { x: 0, y: 0, z: 0 };
const idOf = (id: number) => expect.integer("the id", id, 0, 2 ** 32 - 1);

/** Many spheres with no world. Their contacts are swept, so none passes through another. */
export class Swarm {
  readonly #handle = new Handle("swarm", () => new RawSwarm());

  get count(): number {
    return this.#handle.use((raw) => raw.count());
  }

  insert(sphere: Sphere): void {
    const { id, position, radius, velocity = ZERO, mass = 1, restitution = 1 } = expect.record("the sphere", sphere);
    const numbers = Float64Array.of(
      ...expect.vector("position", position),
      ...expect.vector("velocity", velocity),
      ...Object.entries({ radius, mass, restitution }).map(([name, value]) => expect.number(name, value)),
    );
    this.#handle.use((raw) => raw.insert(idOf(id), numbers));
  }

  remove(id: number): void {
    this.#handle.use((raw) => raw.remove(idOf(id)));
  }

  /** Advances by `dt` seconds, and returns the contacts, earliest first. */
  step(dt: number): SphereContact[] {
    return this.#handle.use((raw) => raw.step(expect.number("dt", dt)));
  }

  /** Each sphere's x, y and z from an origin, in the order of {@link ids}. */
  positions(origin: Vec3 = ZERO): Float32Array {
    return this.#handle.use((raw) => raw.positions(...expect.vector("the origin", origin)));
  }

  /** In an order that may change with each step. */
  ids(): Uint32Array {
    return this.#handle.use((raw) => raw.ids());
  }

  /** Frees its memory. */
  dispose(): void {
    this.#handle.free();
  }
}
