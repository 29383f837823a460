import instantiate, { keepPanics, takePanic } from "#bindings";

/** Where the wasm is, or the wasm itself. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let loaded: WebAssembly.Module | undefined;

/**
 * Loads the engine. Await it once, before anything else.
 *
 * By default the wasm is the package's own, beside this module.
 */
export function init(source?: WasmSource): Promise<void> {
  loading ??= load(source ?? new URL("./farpoint.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw new Error(`cannot load the engine: ${messageOf(error)}`, { cause: error });
  });
  return loading;
}

async function load(source: WasmSource): Promise<void> {
  const isPlace = typeof source === "string" || source instanceof URL;
  const given = isPlace ? await read(source) : source;
  const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
  await instantiate({ module_or_path: module });
  keepPanics();
  loaded = module;
}

async function read(place: string | URL): Promise<BufferSource> {
  // Asking for Node's module this way leaves a bundler nothing to resolve.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^(https?|data|blob):/i.test(String(place))) {
    return files.readFile(String(place).startsWith("file:") ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`${place} answers ${response.status}`);
  return response.arrayBuffer();
}

/** @internal The compiled wasm, which workers share. */
export function compiled(): WebAssembly.Module {
  if (!loaded) throw new Error("the engine is not loaded; `await init()` first");
  return loaded;
}

/** @internal Calls into the wasm, and gives a trap the words of the panic behind it. */
export function call<T>(work: () => T): T {
  compiled();
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    const reason = takePanic() ?? "it may have run out of memory";
    throw new Error(`the engine failed: ${reason}`, { cause: error });
  }
}

/** @internal */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** @internal Something in the wasm's memory, which says so plainly when it is used after it is freed. */
export class Handle<T extends { free(): void }> {
  #raw: T | undefined;
  readonly #what: string;

  constructor(what: string, make: () => T) {
    this.#what = what;
    this.#raw = call(make);
  }

  use<R>(work: (raw: T) => R): R {
    const raw = this.#raw;
    if (!raw) throw new Error(`the ${this.#what} has been disposed of`);
    return call(() => work(raw));
  }

  /** Gives it up to another owner. */
  take(): T {
    const raw = this.use((it) => it);
    this.#raw = undefined;
    return raw;
  }

  free(): void {
    if (this.#raw) this.take().free();
  }
}
