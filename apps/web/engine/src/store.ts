import { checkName } from "#bindings";
import * as expect from "./expect.js";
import { call, messageOf } from "./runtime.js";

/** Keeps saves and recordings by name. Whatever a method throws is reported by the verb that called it. */
export interface Store {
  put(name: string, bytes: Uint8Array): void;
  get(name: string): Uint8Array | undefined;
  list(): string[];
  remove(name: string): void;
}

const SHELF = "files";

/**
 * A store in IndexedDB.
 *
 * The engine cannot wait, so it reads a copy in memory, and each write goes on in the background. Await
 * {@link flush} to know that they are on disk. A write that fails leaves the earlier file there whole.
 */
export class IndexedStore implements Store {
  /** Called when a write has failed. The file is still in memory, and can be downloaded. */
  onerror: ((error: Error) => void) | undefined;
  readonly #database: IDBDatabase;
  readonly #files = new Map<string, Uint8Array>();
  readonly #writes = new Set<Promise<void>>();
  /** Tells other tabs the names that have changed. */
  readonly #tabs: BroadcastChannel;

  private constructor(database: IDBDatabase) {
    this.#database = database;
    this.#tabs = new BroadcastChannel(`farpoint:${database.name}`);
    this.#tabs.addEventListener("message", ({ data }) => void this.#read(String(data)).catch(this.#report));
    database.addEventListener("versionchange", () => this.close());
  }

  /** Opens the database of a name, and reads its files. */
  static async open(name = "farpoint"): Promise<IndexedStore> {
    if (typeof indexedDB === "undefined") throw new Error("there is no IndexedDB here");
    const request = indexedDB.open(expect.text("the name", name), 1);
    request.addEventListener("upgradeneeded", () => request.result.createObjectStore(SHELF));
    const store = new IndexedStore(await resultOf(request));
    const names = await resultOf(store.#shelf().getAllKeys());
    await Promise.all(names.map((key) => store.#read(String(key))));
    return store;
  }

  put(name: string, bytes: Uint8Array): void {
    call(() => checkName(expect.text("the name", name)));
    const copy = expect.bytes("the file", bytes).slice();
    this.#write(name, (shelf) => shelf.put(copy, name));
    this.#files.set(name, copy);
  }

  get(name: string): Uint8Array | undefined {
    return this.#files.get(name);
  }

  list(): string[] {
    return [...this.#files.keys()].toSorted();
  }

  remove(name: string): void {
    this.#write(name, (shelf) => shelf.delete(name));
    this.#files.delete(name);
  }

  /** Resolves when the writes now under way are on disk, and rejects if one fails. */
  async flush(): Promise<void> {
    await Promise.all(this.#writes);
  }

  /** Writes that are under way still finish. */
  close(): void {
    this.#database.close();
    void Promise.allSettled(this.#writes).then(() => this.#tabs.close());
  }

  readonly #report = (error: Error) => this.onerror?.(error);

  #shelf(): IDBObjectStore {
    return this.#database.transaction(SHELF).objectStore(SHELF);
  }

  async #read(name: string): Promise<void> {
    const bytes: unknown = await resultOf(this.#shelf().get(name));
    if (bytes instanceof Uint8Array) this.#files.set(name, bytes);
    else this.#files.delete(name);
  }

  #write(name: string, change: (shelf: IDBObjectStore) => void): void {
    const transaction = this.#database.transaction(SHELF, "readwrite", { durability: "strict" });
    change(transaction.objectStore(SHELF));
    const write = new Promise<void>((resolve, reject) => {
      transaction.addEventListener("complete", () => resolve());
      transaction.addEventListener("abort", () => {
        const { error } = transaction;
        const reason = error ? messageOf(error) || error.name : "the write was given up";
        reject(new Error(`the browser did not keep ${name}: ${reason}`, { cause: error }));
      });
    });
    this.#writes.add(write);
    void write.then(() => this.#tabs.postMessage(name), this.#report).finally(() => this.#writes.delete(write));
  }
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}
