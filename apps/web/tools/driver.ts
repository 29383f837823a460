// Chromium, on a profile and a debugging port of its own, with the site in it.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type BrowserContext, type Page, chromium } from "playwright-core";
import type { Reply } from "../engine/src/records.js";
import { type Host, host } from "./host.js";

export interface DriverOptions {
  /** Of the window, in CSS pixels. */
  size?: [number, number];
  pixelRatio?: number;
  /** Draws on the machine's own GPU, and not in software. */
  gpu?: boolean;
  /** Leaves Chromium with no WebGPU adapter. */
  withoutWebGpu?: boolean;
  /** A folder to serve in place of the site. */
  folder?: string;
}

const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const WEBGPU = ["--enable-unsafe-webgpu", "--enable-features=Vulkan"];
const SOFTWARE = ["--use-webgpu-adapter=swiftshader", "--use-vulkan=swiftshader", "--use-angle=swiftshader"];
/** A software frame can outlast the GPU process's watchdog. */
const PATIENT = ["--enable-unsafe-swiftshader", "--disable-gpu-watchdog"];
/** For anything that the page is asked to do, ms. */
const TIMEOUT = 600_000;

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome"];
  const onPath = (process.env["PATH"] ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env["CHROMIUM"] ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium was not found; install it, or put its path in CHROMIUM");
  return found;
}

export class Driver {
  private constructor(
    readonly browser: BrowserContext,
    readonly site: Host,
    private readonly profile: string,
  ) {}

  static async launch(options: DriverOptions = {}): Promise<Driver> {
    const { size: [width, height] = [1280, 720], pixelRatio = 1 } = options;
    const graphics = options.withoutWebGpu ? [] : options.gpu ? WEBGPU : [...WEBGPU, ...SOFTWARE];
    const [executablePath, site] = [findChromium(), await host(0, options.folder)];
    const profile = mkdtempSync(join(tmpdir(), "farpoint-chromium-"));
    try {
      const browser = await chromium.launchPersistentContext(profile, {
        executablePath,
        args: [...QUIET, ...PATIENT, ...graphics, "--remote-debugging-port=0"],
        viewport: { width, height },
        deviceScaleFactor: pixelRatio,
      });
      browser.setDefaultTimeout(TIMEOUT);
      return new Driver(browser, site, profile);
    } catch (error) {
      site.close();
      rmSync(profile, { recursive: true, force: true });
      throw error;
    }
  }

  /** A new tab, with nothing in it yet. */
  async tab(): Promise<Tab> {
    return new Tab(await this.browser.newPage(), this.site.url);
  }

  async close(): Promise<void> {
    await this.browser.close();
    this.site.close();
    rmSync(this.profile, { recursive: true, force: true });
  }
}

export class Tab {
  /** Errors and warnings, from the page, its workers and WebGPU. */
  readonly complaints: string[] = [];

  constructor(
    readonly page: Page,
    private readonly base: string,
  ) {
    page.on("pageerror", (error) => this.complaints.push(error.stack ?? error.message));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && this.complaints.push(message.text()));
  }

  /** Opens the viewer at a query or a whole link, so that it runs without focus. It waits for the verbs alone. */
  async open(address = ""): Promise<this> {
    const { search, hash } = new URL(/^(https?:|\?|#)/.test(address) ? address : `?${address}`, this.base);
    const url = Object.assign(new URL(this.base), { search, hash });
    url.searchParams.set("presentation", "occluded");
    await this.page.goto(url.href);
    await this.started();
    return this;
  }

  async started(): Promise<void> {
    const outcome = () => "farpoint" in globalThis || document.querySelector(".failed #stage")?.textContent;
    const result = await (await this.page.waitForFunction(outcome, null, { polling: 50 })).jsonValue();
    if (result !== true) throw new Error(String(result));
  }

  /** Waits for the first picture. */
  async ready(): Promise<void> {
    await this.page.evaluate(() => farpoint.page.ready);
  }

  async execute(line: string): Promise<Reply> {
    const outcome = await this.page.evaluate((it) => farpoint.execute(it).catch((error: Error) => error.message), line);
    if (typeof outcome === "string") throw new Error(outcome);
    return outcome;
  }

  /** A PNG, once the camera has arrived and the ground has settled. */
  async screenshot(path?: string): Promise<Buffer> {
    await this.page.evaluate(() => farpoint.page.freeze());
    const picture = await this.page.screenshot({ path });
    await this.page.evaluate(() => farpoint.page.thaw());
    return picture;
  }
}
