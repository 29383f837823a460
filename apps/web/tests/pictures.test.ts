// What the page draws, in software. With FARPOINT_SHOTS set to a folder, the pictures are kept there.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Driver } from "../tools/driver.js";
import { colourOf, eventually } from "./support.js";

const kept = (name) => process.env.FARPOINT_SHOTS && `${process.env.FARPOINT_SHOTS}/${name}.png`;
const brightness = ([red, green, blue]) => (red + green + blue) / 3;
const STANCE = "target=moon&time=2026-03-27T00:00:00Z&stance=surface,26.13,3.63,2km,230,0&detail=64";

let driver;
before(async () => (driver = await Driver.launch({ size: [320, 180] })));
after(() => driver.close());

async function open(t, address) {
  const tab = await driver.tab();
  t.after(() => tab.page.close());
  await (await tab.open(address)).ready();
  await tab.execute("chrome off");
  return tab;
}

test("Earth is a blue disc, through resizing, a hidden tab and a lost device", async (t) => {
  const tab = await driver.tab();
  t.after(() => tab.page.close());
  await tab.page.addInitScript(() => {
    const request = GPUAdapter.prototype.requestDevice;
    globalThis.devices = [];
    GPUAdapter.prototype.requestDevice = function (wish) {
      return request.call(this, wish).then((device) => (devices.push(device), device));
    };
  });
  await tab.page.goto(`${driver.site.url}?target=earth&stance=orbit,20000km&time=2026-03-01T00:00:00Z&detail=24`);
  await tab.started();
  await tab.ready();
  await tab.execute("chrome off");
  const showsEarth = async (name) => {
    const picture = await tab.screenshot(kept(name));
    const [red, , blue] = await colourOf(tab, picture, [0.45, 0.4, 0.55, 0.6]);
    assert.ok(blue > 90 && blue > red + 10, `the middle is ${red} red and ${blue} blue`);
    assert.ok(brightness(await colourOf(tab, picture, [0, 0, 0.1, 0.1])) < 15);
  };
  await showsEarth("earth");

  const emulation = await driver.browser.newCDPSession(tab.page);
  await emulation.send("Emulation.setDeviceMetricsOverride", { width: 150, height: 100, deviceScaleFactor: 2, mobile: false });
  await eventually("the canvas followed", () => tab.page.evaluate(() => world.width === 300 && world.height === 200));
  await tab.page.setViewportSize({ width: 200, height: 120 });

  // As in a background tab: no animation frames, and the device taken away.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    globalThis.frames = [];
    globalThis.show = requestAnimationFrame;
    globalThis.requestAnimationFrame = (frame) => frames.push(frame);
  });
  await eventually("the frames stopped", () => tab.page.evaluate(() => frames.length > 0));
  const tick = async () => (await tab.execute("status")).data.tick;
  const start = await tick();
  await tab.page.evaluate(() => devices[0].destroy());
  await eventually("the world ran on", async () => (await tick()) > start + 32);
  await tab.page.evaluate(() => {
    delete document.hidden;
    globalThis.requestAnimationFrame = show;
    for (const frame of frames) requestAnimationFrame(frame);
  });
  await eventually("it opened another device", () => tab.page.evaluate(() => devices.length === 2));
  await showsEarth("earth-again");
  assert.deepEqual(tab.complaints, []);
});

test("the GPU kernel and the workers make the same ground", async (t) => {
  const grounds = [];
  for (const producer of ["gpu", "cpu"]) {
    const tab = await open(t, `${STANCE}&producer=${producer}`);
    const picture = await tab.screenshot(kept(`surface-${producer}`));
    assert.match((await tab.execute("terrain")).text, RegExp(`^settled.*by the ${producer}`));
    assert.ok(brightness(await colourOf(tab, picture, [0, 0, 1, 0.15])) < 20, "the sky is black");
    const parts = [0, 0.25, 0.5, 0.75].map((left) => colourOf(tab, picture, [left, 0.6, left + 0.25, 1]));
    grounds.push((await Promise.all(parts)).map(brightness));
    assert.deepEqual(tab.complaints, []);
    await tab.page.close();
  }
  const [gpu, cpu] = grounds;
  assert.ok(gpu.every((part, at) => part > 40 && Math.abs(part - cpu[at]) < 2), JSON.stringify(grounds));
});

test("the three.js example flies a ship over terrain patches", async (t) => {
  const tab = await driver.tab();
  t.after(() => tab.page.close());
  await tab.page.goto(`${driver.site.url}three/`);
  await tab.page.waitForFunction(() => globalThis.session?.entity("eagle").altitude > 20 && ground.status.patches > 50);
  await tab.page.keyboard.down("Space");
  await tab.page.waitForFunction(() => session.entity("eagle").controls.throttle === 1);
  const picture = await tab.page.screenshot({ path: kept("three") });
  assert.ok(brightness(await colourOf(tab, picture, [0, 0.7, 0.3, 0.9])) > 30, "there is ground");
  assert.deepEqual(tab.complaints.filter((it) => !it.includes("GPU stall")), []);
});
