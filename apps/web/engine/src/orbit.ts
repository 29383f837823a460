import { propagate as propagateRaw } from "#bindings";
import * as expect from "./expect.js";
import type { State } from "./records.js";
import { call } from "./runtime.js";

/** A two-body state `dt` seconds later, on any conic. `mu` is the centre's GM, in m³/s². */
export function propagate(mu: number, state: State, dt: number): State {
  const { position, velocity } = expect.record("the state", state);
  const row = Float64Array.of(...expect.vector("position", position), ...expect.vector("velocity", velocity));
  propagateAll(mu, row, dt);
  const vector = (at: number) => ({ x: row[at]!, y: row[at + 1]!, z: row[at + 2]! });
  return { position: vector(0), velocity: vector(3) };
}

/** The same for many, in place. Each is six numbers: a position and a velocity. An error changes none. */
export function propagateAll(mu: number, states: Float64Array, dt: number): void {
  if (!(states instanceof Float64Array)) expect.refuse("the states", "a Float64Array", states);
  call(() => propagateRaw(expect.number("mu", mu), states, expect.number("dt", dt)));
}
