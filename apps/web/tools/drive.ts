// Opens the site in Chromium, carries out verbs and takes screenshots, in the order given.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Driver } from "./driver.js";
import { exitOnFailure } from "./failure.js";

const USAGE = `usage: npm run drive -- [--url QUERY] [--size WxH] [--ratio N] [--gpu] [--json] [--do VERB | --shot FILE]...

  --url QUERY  The viewer's parameters, or a shared link
  --size WxH   The window, in CSS pixels [default: 1280x720]
  --ratio N    Device pixels to a CSS pixel [default: 1]
  --gpu        Draw on this machine's GPU, and not in software
  --json       Print each reply's data, one value a line
  --do VERB    Carry out a line of the console
  --shot FILE  Wait for the ground, and write a PNG`;

await exitOnFailure(async () => {
  const { values, tokens } = parseArgs({
    tokens: true,
    options: {
      url: { type: "string" },
      size: { type: "string", default: "1280x720" },
      ratio: { type: "string", default: "1" },
      gpu: { type: "boolean" },
      json: { type: "boolean" },
      help: { type: "boolean" },
      do: { type: "string", multiple: true },
      shot: { type: "string", multiple: true },
    },
  });
  if (values.help) return console.log(USAGE);
  const [, width, height] = /^([1-9]\d{0,3})x([1-9]\d{0,3})$/i.exec(values.size) ?? [];
  if (!height) throw new Error("--size is written like 1280x720");
  const pixelRatio = Number(values.ratio);
  if (!(pixelRatio >= 0.5 && pixelRatio <= 4)) throw new Error("--ratio is a number from 0.5 to 4");

  const driver = await Driver.launch({ size: [Number(width), Number(height)], pixelRatio, gpu: values.gpu });
  const tab = await driver.tab();
  try {
    await (await tab.open(values.url)).ready();
    for (const token of tokens) {
      if (token.kind !== "option" || token.value === undefined) continue;
      // npm runs a script in the package's folder, and says where it was called from.
      if (token.name === "shot") await tab.screenshot(resolve(process.env["INIT_CWD"] ?? ".", token.value));
      if (token.name !== "do") continue;
      const { text, data } = await tab.execute(token.value);
      console.log(values.json ? JSON.stringify(data) : text);
    }
    if (tab.complaints.length > 0) throw new Error("the page's console has errors");
  } finally {
    for (const complaint of new Set(tab.complaints)) console.error(complaint);
    await driver.close();
  }
});
