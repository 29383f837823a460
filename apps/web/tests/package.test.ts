// The npm package as a user gets it: packed, and installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { here, root } from "../tools/places.js";
import { native, scratch } from "./support.js";

const folder = scratch();
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", here("build/package")).trim()}`);
const { Ground, Session, Swarm, init, propagate } = await import(pathToFileURL(join(folder, "node_modules/farpoint/index.js")));

test("it says to load it first, and why it cannot", async () => {
  assert.throws(() => Session.open("orbit"), /await init\(\)/);
  await assert.rejects(init(join(folder, "absent.wasm")), /cannot load the engine.*absent.wasm/);
  await init();
});

test("it runs a scenario to the native hash, and the command line opens its save", () => {
  const session = Session.open("moonshot");
  session.run("2d");
  writeFileSync(join(folder, "node.save"), session.save());
  const { hash, events } = native("run", "moonshot");
  assert.equal(session.run().hash, hash);
  assert.deepEqual(Session.open("moonshot").run().events, events);
  assert.equal(native("resume", join(folder, "node.save")).hash, hash);
});

test("the examples in its manual pass its types, and run", () => {
  const manuals = [join(folder, "node_modules/farpoint/README.md"), root("docs/javascript.md")];
  const examples = manuals.flatMap((file) => [...readFileSync(file, "utf8").matchAll(/```js\n(.*?)```/gs)]);
  assert.ok(examples.length >= 3);
  const files = examples.map(([, code], n) => (writeFileSync(join(folder, `example${n}.js`), code), `example${n}.js`));
  const strictly = ["--noEmit", "--strict", "--checkJs", "--module", "nodenext", "--target", "es2022"];
  run(process.execPath, here("node_modules/typescript/bin/tsc"), ...strictly, ...files);
  for (const file of files) assert.notEqual(run(process.execPath, file), "");
});

test("bad input throws an Error with the cause, and changes nothing", () => {
  const session = Session.open("orbit");
  const { hash } = session;
  for (const [attempt, cause] of [
    [() => Session.open("moonshoot"), /moonshot/],
    [() => Session.open('start = "2026-03-01"\n[[entity]]\nname = "a"\nframe = "Eart"'), /Eart/],
    [() => Session.open(7), /must be a string/],
    [() => Session.load(new Uint8Array(9)), /not a/],
    [() => Session.load(session.save().subarray(0, 60)), /short|damaged/],
    [() => session.execute("thrattle ship 1"), /throttle/],
    [() => session.verbs.throttle("ship", 2), /0 to 1/],
    [() => session.verbs.throttle("ship", NaN), /finite/],
    [() => session.verbs.impulse("ship", { x: 1, y: 2 }), /\.z must be/],
    [() => session.entity("nobody"), /nobody/],
    [() => session.run("soon"), /soon/],
    [() => session.frame(-1), /at least 0/],
    [() => session.scene({ width: "wide", height: 9 }), /width/],
    [() => propagate(-1, { position: { x: 1, y: 0, z: 0 }, velocity: { x: 0, y: 1, z: 0 } }, 1), /mu/],
    [() => new Swarm().insert({ id: 1, position: { x: 0, y: 0, z: 0 }, radius: -1 }), /radius/],
    [() => new Ground(session, { tiles: 0.5 }), /tiles/],
  ]) {
    assert.throws(attempt, (error) => (assert.match(error.message, cause), error instanceof Error));
  }
  assert.equal(session.hash, hash);
  assert.equal(session.run("10min").hash, native("run", "orbit", "--until", "10min").hash);
  session.dispose();
  assert.throws(() => session.tick, /disposed/);
});

test("a word stays one word, and ids, numbers and vectors are words", () => {
  const session = Session.open("orbit");
  session.verbs.spawn("Ann's tug, #2", "orbit", "mars", 9e5);
  const tug = session.entity("Ann's tug, #2");
  assert.deepEqual(session.entities().map((it) => it.name), ["ship", tug.name]);
  session.verbs.impulse(tug.id, { x: 0, y: 3 * tug.mass, z: 0 });
  assert.ok(Math.abs(session.entity(tug.id).velocity.y - tug.velocity.y - 3) < 1e-9);
});

test("a scene is in render space, with column-major matrices, and its ground is under the eye", () => {
  const session = Session.open("orbit");
  const view = () => session.scene({ width: 480, height: 270 });
  session.execute("look ship from 50m in 0s");
  const { eye, crafts } = view();
  assert.ok(crafts.positions instanceof Float32Array);
  assert.deepEqual(crafts.matrices.subarray(12, 15), crafts.positions);
  const apply = (m, [x, y, z]) => [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
  const [across, up, ahead] = apply(eye.viewMatrix, crafts.positions);
  assert.ok(Math.hypot(across, up, ahead + 50) < 0.01, `${[across, up, ahead]}`);

  session.execute("visit moon 10 20 height 500m in 0s");
  const ground = new Ground(session, { cellPixels: 32 });
  let [scene, patches] = [];
  do [scene, patches] = [view(), ground.update()];
  while (!ground.status.settled);
  let nearest = Infinity;
  for (const { matrix, positions } of patches) {
    for (let at = 0; at < positions.length; at += 3) {
      nearest = Math.min(nearest, Math.hypot(...apply(scene.eye.viewMatrix, apply(matrix, positions.subarray(at, at + 3)))));
    }
  }
  assert.ok(nearest > 450 && nearest < 600, `${nearest} m`);
});

test("orbits and swarms work with no world", () => {
  const quarter = propagate(1, { position: { x: 1, y: 0, z: 0 }, velocity: { x: 0, y: 1, z: 0 } }, Math.PI / 2);
  assert.ok(Math.hypot(quarter.position.x, quarter.position.y - 1) < 1e-12);
  const swarm = new Swarm();
  swarm.insert({ id: 1, position: { x: 0, y: 0, z: 0 }, velocity: { x: 1000, y: 0, z: 0 }, radius: 1 });
  swarm.insert({ id: 2, position: { x: 502, y: 0, z: 0 }, radius: 1 });
  assert.deepEqual(swarm.step(1).map(({ a, b, time }) => [a, b, time]), [[1, 2, 0.5]]);
});
