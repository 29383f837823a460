// A view as a URL, and back. A link can come from anyone, so none can run a verb of its own choosing.

import { type Word, lineOf } from "../engine/src/verbs.js";

/** How the page is to start. */
export interface Settings {
  scenario: string;
  seed?: string;
  connect?: string;
  follow?: string;
  token?: string;
  producer: string;
  detail?: number;
  resolution: number;
  isOccluded: boolean;
}

/** The data of the verb `camera`, with the viewer's mode, seed and lens. */
export interface View {
  arm: "orbit" | "surface" | "galaxy" | "chase" | "cockpit";
  subject: string | null;
  name: string;
  date: string;
  aim: { yaw: number; pitch: number; roll: number };
  latitude?: number;
  longitude?: number;
  distance: number;
  azimuth: number;
  tilt: number;
  height: number;
  heading: number;
  pitch: number;
  mode: string;
  seed: string;
  fieldOfView: number;
}

/** Parameters that are of this browser and not of the view. */
const LOCAL = ["producer", "detail", "resolution", "presentation", "follow"];
const VIEW = ["seed", "mode", "target", "time", "stance", "aim", "fov"];

export function readSettings(url: URL): Settings {
  const get = (name: string) => url.searchParams.get(name) ?? undefined;
  const choice = (name: string, choices: string[]) => {
    const word = get(name)?.toLowerCase();
    if (word === undefined || choices.includes(word)) return word;
    throw new Error(`the address's ${name} must be ${choices.join(" or ")}`);
  };
  const number = (name: string, least: number, most: number) => {
    const value = get(name) === undefined ? undefined : Number(get(name));
    if (value === undefined || (value >= least && value <= most)) return value;
    throw new Error(`the address's ${name} must be a number from ${least} to ${most}`);
  };
  const scenario = get("scenario") || "orbit";
  if (!/^\w+$/.test(scenario)) throw new Error("the address's scenario must be a built-in name, such as moonshot");
  return {
    scenario,
    seed: get("seed"),
    connect: get("connect"),
    follow: get("follow"),
    token: new URLSearchParams(url.hash.slice(1)).get("token") ?? undefined,
    producer: choice("producer", ["cpu", "gpu"]) ?? "auto",
    detail: number("detail", 1, 64),
    resolution: number("resolution", 0.1, 1) ?? 1,
    isOccluded: choice("presentation", ["occluded"]) !== undefined,
  };
}

/** The lines that bring about an address's view. Each is made when the one before has been carried out. */
export function viewLines(url: URL, isCraft: (name: string) => boolean): (() => string)[] {
  const get = (name: string) => url.searchParams.get(name) || undefined;
  const [target, time, stance, aim, fov] = ["target", "time", "stance", "aim", "fov"].map(get);
  const mode = get("mode")?.toLowerCase() ?? (target && !isCraft(target) ? "planetarium" : undefined);
  const isHeld = mode === "planetarium";
  const [yaw = "", pitch = "", roll = "0"] = aim?.split(",") ?? [];
  const lines = [
    url.searchParams.has("paused") && (() => "pause"),
    time && !isHeld && !get("connect") && (() => lineOf("until", [time])),
    mode && (() => lineOf("mode", [mode])),
    time && isHeld && (() => lineOf("instant", [time])),
    fov && (() => lineOf("lens", ["fov", fov])),
    target && (() => `${stanceLine(target, stance ?? (isCraft(target) ? "chase" : "orbit"))} in 0s`),
    aim && (() => lineOf("aim", [yaw, pitch, "roll", roll])),
  ];
  return lines.filter((line) => typeof line === "function");
}

function stanceLine(target: string, stance: string): string {
  const [kind = "", ...figures] = stance.split(",").map((word) => word.trim());
  const named = (first: number, ...names: string[]): Word[] =>
    names.flatMap((name, index) => (figures[first + index] ? [name, figures[first + index]!] : []));
  switch (kind.toLowerCase()) {
    case "orbit": {
      const over = figures.length > 1 ? ["over", ...figures.slice(1, 3)] : [];
      const side = target.toLowerCase() === "galaxy" ? named(1, "tilt", "phase") : over;
      return lineOf("look", [target, ...named(0, "from"), ...side]);
    }
    case "surface":
      return lineOf("visit", [target, ...figures.slice(0, 2), ...named(2, "height", "heading", "pitch")]);
    case "chase":
      return lineOf("follow", [target, ...named(0, "from", "heading", "tilt")]);
    case "cockpit":
      return lineOf("follow", [target, "cockpit"]);
    default:
      throw new Error("the address's stance must start with orbit, surface, chase or cockpit");
  }
}

/** A ten-millionth of a degree is a centimetre on Earth. */
const degrees = (radians: number, places = 3) => Number(((radians * 180) / Math.PI).toFixed(places));
const metres = (length: number) => String(Number(length.toPrecision(8))).replace("e+", "e");

function stanceOf(view: View): (string | number)[] {
  const place = [view.latitude, view.longitude].flatMap((angle) => (angle === undefined ? [] : [degrees(angle, 7)]));
  switch (view.arm) {
    case "orbit":
      return ["orbit", metres(view.distance), ...place];
    case "galaxy":
      return ["orbit", metres(view.distance), degrees(view.tilt), degrees(view.azimuth)];
    case "surface":
      return ["surface", ...place, metres(view.height), degrees(view.heading), degrees(view.pitch)];
    case "chase":
      return ["chase", metres(view.distance), degrees(-view.azimuth), degrees(view.tilt)];
    case "cockpit":
      return ["cockpit"];
  }
}

/** `url` with a view in place of its own. `target` is a word for the view's subject. */
export function withView(url: URL, view: View, target: string): URL {
  const aim = [view.aim.yaw, view.aim.pitch, view.aim.roll].map((angle) => degrees(angle));
  const values = {
    seed: view.seed,
    mode: view.mode,
    target,
    time: view.date,
    stance: stanceOf(view).join(),
    fov: String(degrees(view.fieldOfView, 6)),
    ...(aim.some((angle) => angle !== 0) && { aim: aim.join() }),
  };
  const kept = [...url.searchParams].filter(([name]) => !VIEW.includes(name));
  return withQuery(url, [...kept, ...Object.entries(values)]);
}

/** Without the token, or anything else that is of this browser alone. */
export function toShare(url: URL): URL {
  const kept = [...url.searchParams].filter(([name]) => !LOCAL.includes(name));
  return Object.assign(withQuery(url, kept), { hash: "" });
}

function withQuery(url: URL, entries: [string, string][]): URL {
  const search = new URLSearchParams(entries).toString().replace(/%(2C|3A|2F)/g, decodeURIComponent);
  return Object.assign(new URL(url), { search });
}
