import { RawViewer } from "#viewer";
import { call, init, messageOf } from "../engine/src/runtime.js";
import { Session } from "../engine/src/session.js";
import { IndexedStore, type Store } from "../engine/src/store.js";
import { type Settings, readSettings, toShare } from "./address.js";
import { keepTime } from "./clock.js";
import { lift, showFailure, showStage } from "./curtain.js";
import { Display, NoGraphics } from "./display.js";
import { element } from "./dom.js";
import { download } from "./download.js";
import { Files } from "./files.js";
import { type Farpoint, Page } from "./page.js";

declare global {
  var farpoint: Farpoint;
}

/** How often the address bar follows the view, ms. */
const ADDRESS_PERIOD = 2000;

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

function fail(error: unknown): void {
  showFailure(messageOf(error), error instanceof NoGraphics ? error.advice : "");
}

async function main(): Promise<void> {
  const settings = readSettings(new URL(location.href));
  const showBytes = (bytes: number, total: number) =>
    showStage(`Loading the engine: ${megabytes(bytes)} of ${megabytes(total)} MB`, bytes / total);
  await init(await download(showBytes));

  const kept = await IndexedStore.open().catch(() => undefined);
  const [store, flush] = [kept ?? memoryStore(), async () => kept?.flush()];
  const session = await openSession(settings, store);
  const viewer = call(() => new RawViewer(session.handle.take(), settings.resolution));
  if (kept) kept.onerror = (error) => viewer.notify(error.message);
  else viewer.notify("This browser keeps no saves. Download them from Files before you leave.");

  const display = new Display(viewer, element("world"), settings);
  // Verbs that depend on the picture's size must know it from the first.
  call(() => display.frame(0, false));
  const page = new Page(viewer, display, flush);
  const running = keepTime(settings.isOccluded, (elapsed, isSeen) => {
    display.recover()?.catch(fail);
    call(() => display.frame(elapsed, isSeen));
  });
  const ready = Promise.race([running, showFirstPicture(viewer, display, page)]);
  globalThis.farpoint = page.harness(ready);
  // Saves can be fetched even where nothing can be drawn.
  await ready.finally(() => offerTools(viewer, page, new Files(store, flush, (line) => page.execute(line))));
  await running;
}

async function openSession({ connect, token, follow, scenario, seed }: Settings, store: Store): Promise<Session> {
  showStage(connect ? `Joining ${connect}` : "Making the world");
  return connect ? Session.connect(connect, { token, follow, store }) : Session.open(scenario, { seed, store });
}

async function showFirstPicture(viewer: RawViewer, display: Display, page: Page): Promise<void> {
  const viewed = page.go(new URL(location.href));
  showStage("Starting the graphics");
  await display.attach();
  showStage("Drawing the first picture");
  await display.until(() => display.drawn > 0);
  display.isHeld = true;
  await display.until(() => viewer.isIdle());
  display.isHeld = false;
  lift();
  await viewed;
}

function offerTools(viewer: RawViewer, page: Page, files: Files): void {
  element("show-files").addEventListener("click", () => files.show());
  element("share").addEventListener("click", () => {
    const say = (text: string) => () => viewer.notify(text);
    navigator.clipboard.writeText(toShare(page.address()).href).then(say("The link is copied"), say("The browser would not copy it"));
    element("world").focus();
  });
  let before = "";
  const followView = () => {
    element("tools").hidden = !viewer.state().hasPanels;
    const address = page.address();
    // Time alone does not rewrite it, as each rewriting is an entry in the browser's history.
    const view = address.search.replace(/&time=[^&]*/, viewer.state().isHeld ? "$&" : "");
    if (before && view !== before) history.replaceState(null, "", address);
    before = view;
  };
  followView();
  setInterval(followView, ADDRESS_PERIOD);
}

function memoryStore(): Store {
  const files = new Map<string, Uint8Array>();
  return {
    put: (name, bytes) => void files.set(name, bytes),
    get: (name) => files.get(name),
    list: () => [...files.keys()],
    remove: (name) => void files.delete(name),
  };
}

main().catch(fail);
