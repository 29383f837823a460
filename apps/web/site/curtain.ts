// What covers the canvas until there is a picture, or when there can be none.

import { element } from "./dom.js";

const [curtain, stage, progress] = [element("curtain"), element("stage"), element<HTMLProgressElement>("progress")];

/** With no share, the bar only shows that it is working. */
export function showStage(text: string, share?: number): void {
  [curtain.hidden, stage.textContent] = [false, text];
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

export function showFailure(text: string, advice = ""): void {
  showStage(text.charAt(0).toUpperCase() + text.slice(1));
  curtain.classList.add("failed");
  stage.role = "alert";
  element("advice").textContent = advice;
  [progress.hidden, element("advice").hidden, element("ways-out").hidden] = [true, !advice, false];
}

export function lift(): void {
  curtain.hidden = true;
}
