// Plain data, as `farpoint --json` prints it. Units are SI, and angles are radians.

/** Axes are right-handed with +Y up, as in three.js. A craft's nose is -Z. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** Sixteen numbers, column by column. */
export type Mat4 = ArrayLike<number>;

/** Linear red, green and blue. */
export type Rgb = [number, number, number];

export interface State {
  position: Vec3;
  velocity: Vec3;
}

/** Its distances are from the body's centre. An open path has no apoapsis and no period. */
export interface Orbit {
  periapsis: number;
  apoapsis: number | null;
  eccentricity: number;
  inclination: number;
  period: number | null;
}

/** A craft, in its own frame. */
export interface Entity extends State {
  /** Its id if it has no name. */
  name: string;
  /** Such as `#7`. */
  id: string;
  frame: string;
  orientation: Quat;
  angular_velocity: Vec3;
  status: string;
  /** The body that pulls on it. */
  body: string | null;
  /** Over the ground when it is low, and otherwise over the datum. */
  altitude: number | null;
  orbit: Orbit | null;
  mass: number;
  controls: { throttle: number; translation: Vec3; rotation: Vec3 };
  hold: string | null;
  burns: { start: number; hold: string; delta_v: number; throttle: number }[];
  [more: string]: unknown;
}

export interface WorldEvent {
  tick: number;
  /** Such as `frame_change`, `contact`, `touchdown` or `liftoff`. It decides the other fields. */
  kind: string;
  entity: string | null;
  [more: string]: unknown;
}

/** The end of a run. */
export interface Summary {
  tick: number;
  date: string;
  hash: string;
  events: WorldEvent[];
  entities: Entity[];
  /** The count of those in flight. */
  projectiles: number;
}

/** A verb's answer, for people and for programs. */
export interface Reply {
  text: string;
  data: any;
}

export interface VerbEntry {
  name: string;
  usage: string;
  summary: string;
  /** Whether it becomes a command. */
  changes_world: boolean;
}

/** A capability check. */
export interface Check {
  name: string;
  pass: boolean;
  measured: number | null;
  predicted: number | null;
  tolerance: number | null;
  unit: string;
  claim: string;
}

/** What is thrown when the engine refuses something. A wrong type or range throws the built-in errors. */
export interface FarpointError extends Error {
  name: "FarpointError";
  /** What to do about it. The message ends with this too. */
  help?: string;
  /** In a scenario, counting from 1. */
  line?: number;
}
