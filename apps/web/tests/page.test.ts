// The engine in the page. This Chromium has no WebGPU, so nothing here waits for a picture.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Driver } from "../tools/driver.js";
import { root } from "../tools/places.js";
import { eventually, native, scratch, serve } from "./support.js";

let driver;
before(async () => (driver = await Driver.launch({ withoutWebGpu: true })));
after(() => driver.close());

async function open(t, address) {
  const tab = await driver.tab();
  t.after(() => tab.page.close());
  return tab.open(address);
}

test("without WebGPU the page says so, and the capability checks still pass", async (t) => {
  const tab = await open(t, "");
  await assert.rejects(tab.ready(), /WebGPU/);
  assert.match(await tab.page.innerText("#curtain"), /WebGPU is not available here.*engine itself is running/s);
  const checks = await tab.page.evaluate(() => farpoint.page.checks());
  assert.ok(checks.length >= 20, `${checks.length} checks`);
  assert.deepEqual(checks.filter((check) => !check.pass), []);
});

test("window.farpoint has every verb that the manual lists", async (t) => {
  const tab = await open(t, "paused");
  const listed = [...readFileSync(root("docs/console.md"), "utf8").matchAll(/^\| `([a-z]+)[ `]/gm)].map(([, name]) => name);
  const bound = await tab.page.evaluate(() => Object.keys(farpoint).filter((name) => !["execute", "page"].includes(name)));
  assert.deepEqual(bound.toSorted(), listed.toSorted());
  const refusal = await tab.page.evaluate(() => farpoint.look("Eart").catch((error) => error instanceof Error && error.message));
  assert.match(refusal, /Eart.*earth/is);
  assert.equal(await tab.page.evaluate(async () => (await farpoint.inspect("ship")).frame), "earth");
});

for (const scenario of ["moonshot", "skirmish"]) {
  test(`${scenario} ends on the native hash`, async (t) => {
    const [tab, { tick, hash }] = [await open(t, `scenario=${scenario}&paused`), native("run", scenario)];
    await tab.execute(`until ${tick}ticks`);
    assert.equal((await tab.execute("hash")).data.hash, hash);
  });
}

test("a link brings back its seed, time and stance", async (t) => {
  const first = await open(t, "paused&seed=shared");
  const figures = ({ data }) => JSON.parse(JSON.stringify(data), (_, it) => (typeof it === "number" ? Number(it.toPrecision(4)) + 0 : it));
  for (const lines of [
    ["run 90s", "follow ship chase from 80m heading 30 tilt 10 in 0s"],
    ["mode planetarium", "instant 2031-05-06T07:08:09Z", "look saturn from 400000km over 20 -110 in 0s", "aim 3 -2"],
    ["visit moon 26.13 3.63 height 30m heading 140 pitch -5 in 0s", "lens fov 30"],
  ]) {
    for (const line of lines) await first.execute(line);
    const link = await first.page.evaluate(() => farpoint.page.link());
    assert.match(link, /seed=shared/);
    const [second, { arm, name, date, distance, latitude, longitude, height, heading, aim }] = [await open(t, link), figures(await first.execute("camera"))];
    const wanted = JSON.stringify({ arm, name, date, distance, latitude, longitude, height, heading, aim });
    await eventually(`${link} showed ${wanted}`, async () => {
      const shown = figures(await second.execute("camera"));
      return JSON.stringify(Object.fromEntries(Object.keys(JSON.parse(wanted)).map((key) => [key, shown[key]]))) === wanted;
    });
    assert.equal((await second.execute("lens")).text, (await first.execute("lens")).text);
  }
});

test("a verb knows the canvas's size before the first frame", async (t) => {
  const tab = await driver.tab();
  t.after(() => tab.page.close());
  await tab.page.addInitScript(() => {
    Object.defineProperty(globalThis, "farpoint", {
      set(harness) {
        globalThis.firstLens = harness.lens();
      },
    });
  });
  await tab.page.goto(driver.site.url);
  await tab.page.waitForFunction(() => globalThis.firstLens);
  const { pixels_per_radian, field_of_view } = await tab.page.evaluate(() => firstLens);
  assert.equal(Math.round(pixels_per_radian * 2 * Math.tan(field_of_view / 2)), 720);
});

test("an address that makes no sense says why", async (t) => {
  await assert.rejects(open(t, "producer=tpu"), /producer must be cpu or gpu/);
  await assert.rejects(open(t, "scenario=moonshoot"), /moonshot/);
});

test("saves survive a reload, and pass between the page and the command line", async (t) => {
  const [tab, folder] = [await open(t, "scenario=moonshot&paused"), scratch()];
  await tab.execute("until 1d");
  await tab.execute("save halfway");
  const { hash } = (await tab.execute("hash")).data;
  await tab.page.reload();
  await tab.started();
  await tab.execute("load halfway");
  assert.equal((await tab.execute("hash")).data.hash, hash);

  await tab.page.click("#show-files");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.getByLabel("Download halfway.save").click()]);
  await download.saveAs(join(folder, "halfway.save"));
  assert.equal(native("resume", join(folder, "halfway.save"), "--until", "3d").hash, native("run", "moonshot", "--until", "3d").hash);

  const theirs = native("run", "skirmish", "--until", "5s", "--save", join(folder, "theirs.save"));
  writeFileSync(join(folder, "notes.save"), "not a save");
  await tab.page.setInputFiles("#upload", [join(folder, "notes.save"), join(folder, "theirs.save")]);
  await tab.page.getByLabel("Open theirs.save").waitFor();
  assert.match(await tab.page.innerText("#file-note"), /notes.save: .*not.*Kept theirs.save/s);
  await tab.page.getByLabel("Open theirs.save").click();
  assert.equal((await tab.execute("hash")).data.hash, theirs.hash);
});

test("two pages on one server see each other's ships", async (t) => {
  const server = await serve(t, "hop", "--allow-origin", new URL(driver.site.url).origin);
  const enter = async (player, craft) => {
    const { token } = await server.call("PUT", `players/${player}`, { crafts: [craft] });
    return open(t, `?connect=127.0.0.1:${server.port}#token=${token}`);
  };
  await server.call("POST", "verbs", { line: "spawn rival orbit moon 300km" });
  const [ann, bob] = [await enter("ann", "capsule"), await enter("bob", "rival")];
  await ann.execute("throttle capsule 0.25");
  await bob.execute("throttle rival 0.75");
  const throttle = async (tab, craft) => (await tab.execute(`inspect ${craft}`)).data.controls.throttle;
  await eventually("each saw the other", async () => (await throttle(ann, "rival")) === 0.75 && (await throttle(bob, "capsule")) === 0.25);

  await server.call("POST", "verbs", { line: "pause" });
  const { hash } = await server.call("GET", "snapshot");
  for (const tab of [ann, bob]) await eventually("it had the server's world", async () => (await tab.execute("hash")).data.hash === hash);
  assert.doesNotMatch(await ann.page.evaluate(() => farpoint.page.link()), /token/);
  await assert.rejects(open(t, `?connect=127.0.0.1:${server.port}#token=wrong`), /token is not known/);
});
