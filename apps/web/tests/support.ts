// The native command that results are compared with, and ways to wait and to look.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { root } from "../tools/places.js";

const FARPOINT = process.env.FARPOINT ?? root("target/debug/farpoint");

export function native(...args) {
  return JSON.parse(execFileSync(FARPOINT, ["--json", ...args], { encoding: "utf8", maxBuffer: 1 << 28 }));
}

/** A folder that goes when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "farpoint-test-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A server on loopback, which ends with the test. */
export async function serve(t, ...args) {
  const options = ["serve", "--json", "--port", "0", "--log", "error", "--data", scratch(), ...args];
  const env = { ...process.env, FARPOINT_TOKEN: undefined };
  const child = spawn(FARPOINT, options, { stdio: ["ignore", "pipe", "inherit"], env });
  t.after(() => child.kill("SIGKILL"));
  const { url, port } = JSON.parse((await once(createInterface(child.stdout), "line"))[0]);
  const call = async (method, path, body) => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}/v1/worlds/default/${path}`, { method, headers, body: JSON.stringify(body) });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  };
  return { port, call };
}

export async function eventually(what, holds) {
  for (const deadline = Date.now() + 60_000; !(await holds()); await setTimeout(50)) {
    assert.ok(Date.now() < deadline, `it never happened that ${what}`);
  }
}

/** The mean red, green and blue of a part of a PNG, given in shares of its sides. */
export function colourOf(tab, png, [left, top, right, bottom]) {
  const measure = async ({ bytes, box: [x0, y0, x1, y1] }) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))]));
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(x0 * width, y0 * height, (x1 - x0) * width, (y1 - y0) * height);
    return [0, 1, 2].map((part) => data.reduce((sum, value, at) => sum + (at % 4 === part ? value : 0), 0) / (data.length / 4));
  };
  return tab.page.evaluate(measure, { bytes: png.toString("base64"), box: [left, top, right, bottom] });
}
