import type { Mat4, Quat, Rgb, Vec3 } from "./records.js";

export interface SceneOptions {
  /** Of the picture, in pixels. */
  width: number;
  height: number;
  /** Pixels to a point, which spaces the labels. 1 by default. */
  pixelRatio?: number;
  /** Seconds of wall time since the last scene, by which the camera moves. 0 by default. */
  elapsed?: number;
}

/**
 * All that the camera sees at one instant, in render space.
 *
 * Render space has its origin near the eye, so single floats hold it. Whatever is over 2,000 km away is
 * drawn nearer and smaller, and all of it is within 80,000 km. Each typed array of vectors is x, y, z in turn.
 */
export interface Scene {
  date: string;
  /** Rises whenever the origin of render space moves. */
  generation: number;
  eye: Eye;
  /** Those of the eye's system, from the farthest to the nearest. */
  bodies: BodyView[];
  crafts: Crafts;
  projectiles: Projectiles;
  /** The same object until the eye has gone far. */
  stars: Stars;
  traces: Trace[];
  labels: Label[];
}

/** It looks along its own -Z, with +Y up. */
export interface Eye {
  position: Vec3;
  orientation: Quat;
  /** From the bottom of the picture to the top, in radians. */
  fieldOfView: number;
  /** From render space to the eye's axes. */
  viewMatrix: Mat4;
}

export interface BodyView {
  /** Its address. */
  id: string;
  name: string;
  /** How much of it is worth drawing. */
  tier: "point" | "billboard" | "sphere" | "surface";
  position: Vec3;
  orientation: Quat;
  /** What to multiply its size by. */
  scale: number;
  /** Its largest, in true metres. */
  radius: number;
  /** From the eye to its centre, in true metres. */
  offset: Vec3;
  /** The light that it sends to the eye, in lux, and its colour. */
  illuminance: number;
  colour: Rgb;
  /** The light that falls on it. A star has none. */
  light: { direction: Vec3; illuminance: number; colour: Rgb } | null;
}

export interface Crafts {
  count: number;
  /** A craft with no name has its id. */
  names: string[];
  positions: Float32Array;
  /** Sixteen numbers each, column by column: from a craft's own metres to render space. */
  matrices: Float32Array;
  radii: Float32Array;
  throttles: Float32Array;
  colours: Float32Array;
}

/** Rounds in flight. */
export interface Projectiles {
  count: number;
  positions: Float32Array;
  /** Relative to the eye. */
  velocities: Float32Array;
}

/** The stars of other systems, brightest first. */
export interface Stars {
  count: number;
  /** Unit vectors. */
  directions: Float32Array;
  magnitudes: Float32Array;
  colours: Float32Array;
}

/** A line through space. The verb `layers` chooses which there are. */
export interface Trace {
  kind: "body-orbit" | "craft-orbit" | "coast" | "burn";
  /** A body's address, or a craft's id. */
  subject: string;
  positions: Float32Array;
  opacity: number;
}

/** A name, at its subject's centre in pixels from the top left. */
export interface Label {
  subject: string;
  text: string;
  x: number;
  y: number;
  radius: number;
}
