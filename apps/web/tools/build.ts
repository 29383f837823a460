// Builds the npm package into `build/package`, and the site into `build/site`.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync, statSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { bind, compile } from "./cargo.js";
import { exitOnFailure } from "./failure.js";
import { here, root } from "./places.js";
import { writeVerbTypes } from "./verb-types.js";

const bindings = (name: string, file: string) => here("build/bindings", name, file);

/** The viewer's bindings include the engine's, so a page needs only one wasm. */
function bundle(from: string, options: BuildOptions) {
  const path = bindings(from, "bindings.js");
  return build({
    absWorkingDir: here(),
    bundle: true,
    format: "esm",
    target: "es2022",
    plugins: [{ name: "bindings", setup: (it) => it.onResolve({ filter: /^#(bindings|viewer)$/ }, () => ({ path })) }],
    ...options,
  });
}

function copy(into: string, files: Record<string, string>): void {
  for (const [name, source] of Object.entries(files)) cpSync(source, here(into, name));
}

const NOTICES = {
  "LICENSE-APACHE": root("LICENSE-APACHE"),
  "LICENSE-MIT": root("LICENSE-MIT"),
  "CREDITS.md": root("docs/credits.md"),
};

async function buildPackage(): Promise<void> {
  await bundle("engine", { entryPoints: ["engine/src/index.ts", "engine/src/worker.ts"], outdir: "build/package" });
  execFileSync(process.execPath, [here("node_modules/typescript/bin/tsc"), "-p", here("engine")], { stdio: "inherit" });
  copy("build/package", {
    ...NOTICES,
    "README.md": here("engine/README.md"),
    "package.json": here("engine/package.json"),
    "farpoint.wasm": bindings("engine", "bindings_bg.wasm"),
  });
}

async function buildSite(): Promise<void> {
  const wasm = bindings("viewer", "bindings_bg.wasm");
  await bundle("viewer", {
    entryPoints: { main: "site/main.ts", metronome: "site/metronome.ts", worker: "engine/src/worker.ts" },
    outdir: "build/site",
    minify: true,
    define: { WASM_BYTES: String(statSync(wasm).size) },
  });
  copy("build/site", {
    ...NOTICES,
    "index.html": here("site/index.html"),
    "style.css": here("site/style.css"),
    "farpoint.wasm": wasm,
  });
}

/** From the built package, as a user's own bundler would. */
async function buildExample(): Promise<void> {
  await bundle("engine", {
    entryPoints: ["examples/three/main.ts"],
    outdir: "build/site/three",
    minify: true,
    alias: { farpoint: here("build/package/index.js") },
  });
  copy("build/site/three", {
    "index.html": here("examples/three/index.html"),
    "worker.js": here("build/package/worker.js"),
    "farpoint.wasm": here("build/package/farpoint.wasm"),
  });
}

await exitOnFailure(async () => {
  compile();
  bind("farpoint_wasm.wasm", "engine");
  bind("farpoint_web.wasm", "viewer");
  await writeVerbTypes();
  for (const folder of ["build/package", "build/site"]) rmSync(here(folder), { recursive: true, force: true });
  await buildPackage();
  await buildSite();
  await buildExample();
  console.error("Built apps/web/build/site and apps/web/build/package");
});
