// The bindings trust the types of their arguments, so a caller's are checked here first.

import type { Vec3 } from "./records.js";

export function refuse(name: string, wanted: string, value: unknown): never {
  const given = typeof value === "number" ? value : value === null ? "null" : typeof value;
  throw new TypeError(`${name} must be ${wanted}, not ${given}`);
}

export function text(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function optionalText(name: string, value: unknown): string | undefined {
  return value === undefined ? undefined : text(name, value);
}

export function number(name: string, value: unknown, least = -Infinity, most = Infinity): number {
  if (typeof value !== "number" || !Number.isFinite(value)) refuse(name, "a finite number", value);
  if (value >= least && value <= most) return value;
  const range = most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
  throw new RangeError(`${name} must be ${range}, not ${value}`);
}

export function integer(name: string, value: unknown, least: number, most: number): number {
  const checked = number(name, value, least, most);
  return Number.isInteger(checked) ? checked : refuse(name, "a whole number", value);
}

export function record<T>(name: string, value: T): T {
  return typeof value === "object" && value !== null ? value : refuse(name, "an object", value);
}

export function vector(name: string, value: Vec3): [number, number, number] {
  const { x, y, z } = record(name, value);
  return [number(`${name}.x`, x), number(`${name}.y`, y), number(`${name}.z`, z)];
}

export function bytes(name: string, value: unknown): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) refuse(name, "a Uint8Array or an ArrayBuffer", value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}
