/** A server's usual port. */
const PORT = 8877;
/** The first wait before connecting again, and the longest, ms. */
const [FIRST_WAIT, LONGEST_WAIT] = [50, 2000];
/** A server that says nothing for this long is gone, ms. A large world may be long on its way. */
const SILENCE = 60_000;
/** Messages that may wait for a frame. Past that, taking the world afresh is quicker than catching up. */
const BACKLOG = 4096;

/** A message, true once it has connected, or the reason that it has closed. */
type Arrival = Uint8Array | true | string;

/** The link to a server: a WebSocket that is made again whenever it is lost. */
export class Socket {
  readonly #url: URL;
  readonly #arrivals: Arrival[] = [];
  #socket: WebSocket | undefined;
  #wait = FIRST_WAIT;
  /** When to connect again, or when to give up on a silent connection. */
  #due = 0;
  #wake: (() => void) | undefined;

  constructor(address: string) {
    this.#url = replicaUrl(address);
    if (typeof WebSocket === "undefined") {
      throw new Error("there is no WebSocket here; use Node 22, or pass --experimental-websocket");
    }
    this.#open();
  }

  send(message: Uint8Array<ArrayBuffer>): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  /** It keeps no timer, so a session that takes no frames makes no connections. */
  receive(): Arrival | undefined {
    if (this.#arrivals.length === 0 && performance.now() >= this.#due) {
      if (this.#socket) this.#lose("the server has gone silent");
      else this.#open();
    }
    return this.#arrivals.shift();
  }

  /** Resolves when something arrives, or after some milliseconds. */
  async arrival(most: number): Promise<void> {
    let timer;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, most);
    });
    clearTimeout(timer);
  }

  close(): void {
    const socket = this.#socket;
    [this.#socket, this.#due] = [undefined, Infinity];
    socket?.close();
  }

  #open(): void {
    const socket = new WebSocket(this.#url);
    [this.#socket, this.#due, socket.binaryType] = [socket, performance.now() + SILENCE, "arraybuffer"];
    const whileCurrent = (act: () => void) => this.#socket === socket && act();
    let hasOpened = false;
    socket.addEventListener("open", () => {
      [hasOpened, this.#wait] = [true, FIRST_WAIT];
      whileCurrent(() => this.#hear(true));
    });
    socket.addEventListener("message", ({ data }) => {
      if (data instanceof ArrayBuffer) whileCurrent(() => this.#hear(new Uint8Array(data)));
    });
    // A browser keeps the reason for a failed connection from the page.
    const unreached = "no server there takes this connection; check the address, the world and its --allow-origin";
    const onEnd = () => whileCurrent(() => this.#lose(hasOpened ? "the connection closed" : unreached));
    socket.addEventListener("close", onEnd);
    socket.addEventListener("error", onEnd);
  }

  #hear(arrival: Arrival): void {
    this.#due = performance.now() + SILENCE;
    if (this.#arrivals.push(arrival) > BACKLOG) {
      this.#arrivals.length = 0;
      this.#lose("it fell too far behind");
    }
    this.#wake?.();
  }

  #lose(reason: string): void {
    this.close();
    this.#arrivals.push(`${this.#url.host}: ${reason}`);
    [this.#due, this.#wait] = [performance.now() + this.#wait, Math.min(2 * this.#wait, LONGEST_WAIT)];
    this.#wake?.();
  }
}

/** With no scheme, a secure page takes `wss`. Only plain `ws` has the server's own port by default. */
function replicaUrl(address: string): URL {
  const [, scheme, host = "", path = ""] = /^(?:(\w+):\/\/)?([^/]*)\/?(.*)$/s.exec(address.trim()) ?? [];
  const isSecure = scheme ? /^(wss|https)$/i.test(scheme) : globalThis.location?.protocol === "https:";
  const port = isSecure || /:\d+$/.test(host) ? "" : `:${PORT}`;
  const world = path.replace(/^v1\/worlds\//, "").split("/")[0] || "default";
  const url = `${isSecure ? "wss" : "ws"}://${host}${port}/v1/worlds/${encodeURIComponent(world)}/replica`;
  if (/^(wss?|https?)$/i.test(scheme ?? "ws") && /^[^?#@\\]+$/.test(host) && URL.canParse(url)) {
    return new URL(url);
  }
  const form = "write HOST[:PORT][/WORLD], such as localhost:8877/default";
  throw new RangeError(`cannot connect to ${JSON.stringify(address.slice(0, 80))}: ${form}`);
}
