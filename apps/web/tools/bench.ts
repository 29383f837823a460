// Times the same scenes natively and in Chromium, in turn, and weighs the engine's wasm.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { bind, cargo, compile } from "./cargo.js";
import { Driver } from "./driver.js";
import { exitOnFailure } from "./failure.js";
import { here, root } from "./places.js";

interface Timing {
  name: string;
  time: number;
  unit: string;
  hash: string;
  instruction_set: string;
}

const RUNS = 5;
const PAGE = '<link rel="icon" href="data:,"><script type="module">import run from "./bindings.js"; await run({ module_or_path: "bindings_bg.wasm" }); document.title = "done"</script>';

function natively(): Timing[] {
  const lines = cargo(["run", "--quiet", "--locked", "--release", "-p", "farpoint-browser-bench"]);
  return lines.trim().split("\n").map((line) => JSON.parse(line));
}

async function inChromium(driver: Driver): Promise<Timing[]> {
  const [{ page }, timings] = [await driver.tab(), [] as Timing[]];
  page.on("console", (message) => timings.push(JSON.parse(message.text())));
  await page.goto(driver.site.url);
  await page.waitForFunction(() => document.title === "done");
  await page.close();
  return timings;
}

function median(runs: Timing[][], scene: number): number {
  return runs.map((run) => run[scene]!.time).toSorted((a, b) => a - b)[runs.length >> 1]!;
}

async function compareTimes(): Promise<void> {
  bind("farpoint-browser-bench.wasm", "bench");
  writeFileSync(here("build/bindings/bench/index.html"), PAGE);
  const [native, wasm]: [Timing[][], Timing[][]] = [[], []];
  const driver = await Driver.launch({ folder: here("build/bindings/bench"), withoutWebGpu: true });
  try {
    for (let run = 0; run < RUNS; run++) {
      native.push(natively());
      wasm.push(await inChromium(driver));
    }
  } finally {
    await driver.close();
  }
  for (const [scene, { name, unit, hash, instruction_set }] of native[0]!.entries()) {
    if (wasm.some((run) => run[scene]?.hash !== hash)) throw new Error(`${name} has another result in wasm`);
    const times = { native: median(native, scene), wasm: median(wasm, scene) };
    console.log(JSON.stringify({ name, ...times, unit, slowdown: times.wasm / times.native, hash, instruction_set }));
  }
}

/** "Data" is the maps of Earth and the Moon alone. The tables of stars and bodies count as code. */
function weigh(): void {
  const whole = readFileSync(here("build/bindings/engine/bindings_bg.wasm"));
  const folder = root("crates/terrain/data");
  let code = whole;
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".bin"))) {
    const map = readFileSync(`${folder}/${name}`);
    const at = code.indexOf(map);
    if (at < 0) throw new Error(`${name} is not in the wasm`);
    code = Buffer.concat([code.subarray(0, at), code.subarray(at + map.length)]);
  }
  for (const [name, bytes] of Object.entries({ "size-without-maps": code, size: whole })) {
    const sizes = { plain: bytes.length, gzip: gzipSync(bytes, { level: 9 }).length, brotli: brotliCompressSync(bytes).length };
    console.log(JSON.stringify({ name, ...sizes, unit: "bytes" }));
  }
}

await exitOnFailure(async () => {
  compile();
  bind("farpoint_wasm.wasm", "engine");
  await compareTimes();
  weigh();
});
