// Hands a canvas's events to the viewer.

import type { Input } from "#viewer";

/** Keys that stay the browser's: full screen, its tools, and the ways to its address bar. */
const BROWSERS = ["F6", "F11", "F12"];
/** And these, with Ctrl or Cmd. */
const BROWSERS_SHORTCUTS = ["KeyC", "KeyV", "KeyR", "KeyL", "Tab"];

export function listen(canvas: HTMLCanvasElement, input: Input): void {
  let isCtrlDown = false;
  const noteModifiers = (event: KeyboardEvent | MouseEvent) => {
    isCtrlDown = event.ctrlKey;
    input.modifiers(event.altKey, event.ctrlKey, event.shiftKey, event.metaKey);
  };

  const onKey = (event: KeyboardEvent) => {
    const [isDown, isCommand] = [event.type === "keydown", event.ctrlKey || event.metaKey];
    noteModifiers(event);
    input.key(event.code, event.key, isDown, event.repeat);
    // On Windows, AltGr reads as Ctrl and Alt.
    const types = [...event.key].length === 1 && (!isCommand || event.altKey);
    if (isDown && types) input.text(event.key);
    const isTheBrowsers = BROWSERS.includes(event.code) || (isCommand && BROWSERS_SHORTCUTS.includes(event.code));
    if (!isTheBrowsers && !event.metaKey && !event.altKey) event.preventDefault();
  };
  canvas.addEventListener("keydown", onKey);
  canvas.addEventListener("keyup", onKey);
  // Ctrl eases the throttle and W pitches, and no page can keep the two from closing its tab.
  addEventListener("beforeunload", (event) => isCtrlDown && event.preventDefault());

  const onButton = (event: PointerEvent) => {
    const isDown = event.type === "pointerdown";
    if (!event.isPrimary) return;
    if (isDown) canvas.setPointerCapture(event.pointerId);
    noteModifiers(event);
    input.pointer(event.offsetX, event.offsetY);
    input.button(event.offsetX, event.offsetY, Math.max(event.button, 0), isDown);
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel"] as const) canvas.addEventListener(type, onButton);
  canvas.addEventListener("pointermove", (event) => event.isPrimary && input.pointer(event.offsetX, event.offsetY));
  canvas.addEventListener("pointerleave", () => input.leave());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    input.wheel(event.deltaX, event.deltaY, event.deltaMode);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });

  canvas.addEventListener("focus", () => input.focus(true));
  canvas.addEventListener("blur", () => {
    isCtrlDown = false;
    input.modifiers(false, false, false, false);
    input.focus(false);
  });
  const whenFocused = (act: () => void) => document.activeElement === canvas && act();
  addEventListener("copy", () => whenFocused(() => input.copy()));
  addEventListener("paste", ({ clipboardData }) => whenFocused(() => input.paste(clipboardData?.getData("text") ?? "")));
  canvas.focus();
}

export function readGamepad(input: Input): void {
  const pad = document.hasFocus() ? navigator.getGamepads?.().find((it) => it?.mapping === "standard") : undefined;
  input.gamepad(Float32Array.from(pad?.axes ?? []), Float32Array.from(pad?.buttons ?? [], (button) => button.value));
}

/** Keeps a canvas's size in device pixels, through resizing, zooming and a move to another display. */
export function watchSize(canvas: HTMLCanvasElement): () => [width: number, height: number, ratio: number] {
  let exact: ResizeObserverSize | undefined;
  const observer = new ResizeObserver(([entry]) => (exact = entry?.devicePixelContentBoxSize[0]));
  if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype) {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  }
  // The browser's own count is exact at a fractional ratio, but can be a frame behind.
  const side = (points: number, counted = 0) => {
    const pixels = points * devicePixelRatio;
    return Math.abs(counted - pixels) <= 2 ? counted : Math.round(pixels);
  };
  return () => [side(canvas.clientWidth, exact?.inlineSize), side(canvas.clientHeight, exact?.blockSize), devicePixelRatio];
}
