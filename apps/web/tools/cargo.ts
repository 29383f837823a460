// Rust to wasm, and wasm to bindings.

import { execFileSync } from "node:child_process";
import { existsSync, rmSync, statSync } from "node:fs";
import { here, root } from "./places.js";

const TARGET = "wasm32-unknown-unknown";
/** Each is built with all the others, so that they share every dependency. */
const PACKAGES = ["farpoint-wasm", "farpoint-web", "farpoint-browser-bench", "farpoint-golden"];

export function cargo(args: string[], env: Record<string, string> = {}): string {
  return execFileSync("cargo", args, {
    cwd: root(),
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });
}

function checkTarget(): void {
  const folder = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
  if (!existsSync(folder.trim())) throw new Error(`Rust has no ${TARGET} target; run \`rustup target add ${TARGET}\``);
}

export function compile(): void {
  checkTarget();
  const packages = PACKAGES.flatMap((name) => ["-p", name]);
  cargo(["build", "--locked", "--profile", "web", "--target", TARGET, "--target-dir", "target/web", ...packages], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  });
}

/** Writes `build/bindings/NAME` for a compiled file, unless it is up to date. */
export function bind(file: string, name: string): void {
  const [wasm, folder] = [root("target/web", TARGET, "web", file), here("build/bindings", name)];
  if ((statSync(`${folder}/bindings_bg.wasm`, { throwIfNoEntry: false })?.mtimeMs ?? 0) > statSync(wasm).mtimeMs) return;
  rmSync(folder, { recursive: true, force: true });
  const tool = ["--manifest-path", here("bindgen/Cargo.toml"), "--target-dir", "target/web/bindgen"];
  cargo(["run", "--locked", ...tool, "--", wasm, folder]);
}
