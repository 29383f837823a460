// The dialog that moves saves and recordings between the browser's store and the visitor's disk.

import { checkName, endingOf } from "#viewer";
import type { Reply } from "../engine/src/records.js";
import { call, messageOf } from "../engine/src/runtime.js";
import type { Store } from "../engine/src/store.js";
import { lineOf } from "../engine/src/verbs.js";
import { element } from "./dom.js";

/** The largest upload, in bytes. A tab's memory has to hold it several times. */
const LARGEST = 512 << 20;

export class Files {
  readonly #store: Store;
  readonly #execute: (line: string) => Promise<Reply>;
  readonly #flush: () => Promise<void>;
  readonly #dialog = element<HTMLDialogElement>("files");

  constructor(store: Store, flush: () => Promise<void>, execute: (line: string) => Promise<Reply>) {
    [this.#store, this.#flush, this.#execute] = [store, flush, execute];
    const upload = element<HTMLInputElement>("upload");
    element("choose").addEventListener("click", () => upload.click());
    element("download-now").addEventListener("click", () => this.#attempt(() => this.#downloadWorld()));
    upload.addEventListener("change", () => {
      this.#takeIn([...(upload.files ?? [])]);
      upload.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.#takeIn([...(event.dataTransfer?.files ?? [])]);
    });
    this.#dialog.addEventListener("close", () => element("world").focus());
  }

  show(note = ""): void {
    element("file-list").replaceChildren(...this.#store.list().map((name) => this.#row(name)));
    element("file-note").textContent = note || (this.#store.list().length > 0 ? "" : "There are none yet. F5 saves.");
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** Does something that may have a note to show, and shows the reason if it fails. */
  #attempt(work: () => Promise<string | void>): void {
    const show = (note: string | void) => note !== undefined && this.show(note);
    void work().then(show, (error: unknown) => show(messageOf(error)));
  }

  #row(name: string): HTMLLIElement {
    const button = (text: string, work: () => Promise<string | void>) => {
      const made = Object.assign(document.createElement("button"), { textContent: text, ariaLabel: `${text} ${name}` });
      made.addEventListener("click", () => this.#attempt(work));
      return made;
    };
    const row = document.createElement("li");
    row.append(
      Object.assign(document.createElement("span"), { textContent: name }),
      button("Open", () => this.#open(name)),
      button("Download", async () => this.#download(name)),
      button("Delete", () => this.#delete(name)),
    );
    return row;
  }

  async #open(name: string): Promise<void> {
    await this.#execute(name.endsWith(".rec") ? lineOf("playback", ["start", name]) : lineOf("load", [name]));
    this.#dialog.close();
  }

  async #delete(name: string): Promise<string | void> {
    if (!confirm(`Delete ${name} for good?`)) return;
    this.#store.remove(name);
    await this.#flush();
    return `Deleted ${name}`;
  }

  #download(name: string): void {
    const href = URL.createObjectURL(new Blob([this.#store.get(name) as Uint8Array<ArrayBuffer>]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** The download goes ahead even if the browser has no room for its own copy. */
  async #downloadWorld(): Promise<string> {
    const name = this.#freeName("world", ".save");
    await this.#execute(lineOf("save", [name])).finally(() => this.#store.get(name) && this.#download(name));
    return `Saved as ${name}`;
  }

  #takeIn(files: File[]): void {
    if (files.length === 0) return;
    this.#attempt(async () => {
      const notes = [];
      for (const file of files) notes.push(await this.#keep(file).catch((error) => `${file.name}: ${messageOf(error)}`));
      return notes.join(". ");
    });
  }

  async #keep(file: File): Promise<string> {
    if (file.size > LARGEST) throw new Error("a page takes files of at most 512 MiB");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const words = file.name.replace(/\.\w*$/, "").match(/[\p{L}\p{N}]+[ _.-]?/gu) ?? ["upload"];
    const name = this.#freeName([...words.join("")].slice(0, 28).join("").trim(), call(() => endingOf(bytes)));
    call(() => checkName(name));
    this.#store.put(name, bytes);
    await this.#flush();
    return `Kept ${name}`;
  }

  /** A name that replaces no file. */
  #freeName(stem: string, ending: string): string {
    for (let number = 1; ; number++) {
      const name = stem + (number > 1 ? `-${number}` : "") + ending;
      if (!this.#store.get(name)) return name;
    }
  }
}
