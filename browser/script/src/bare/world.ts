// Reaches the page's own world. Safari runs this script in it; Dia may run it in a world apart.

import { windowOf } from "../dom/tree";
import { capturePointer } from "../synthetic/mouse";
import { askProbe } from "../watch/probe-client";
import type { Aside } from "./asides";
import { replyTo } from "./dialogs";
import { CAPTURES, REPORTS } from "./reporter";

declare const __PAGE_WORLD__: (win: Window, withProbe: boolean) => void;

/** Chromium's isolated worlds have no registry of custom elements. */
export const isIsolated = !window.customElements;

/** Whether each document's own world could be reached. */
const reached = new WeakMap<Document, boolean>();

export function enterPageWorld(doc: Document): void {
  if (reached.has(doc)) return;
  reached.set(doc, false);
  const win = windowOf(doc);
  win.performance.addEventListener(REPORTS, (event) => {
    reached.set(doc, true);
    const aside = JSON.parse((event as CustomEvent<string>).detail) as Aside | null;
    const reply = aside && replyTo(aside);
    if (reply) win.performance.dispatchEvent(new CustomEvent(`${REPORTS}!`, { detail: JSON.stringify(reply) }));
  });
  const onCapture = (event: Event) =>
    capturePointer((event as CustomEvent<boolean>).detail ? (event.composedPath()[0] as Element) : null);
  win.addEventListener(CAPTURES, onCapture, true);
  if (isIsolated) runAsPageScript(doc, `(${__PAGE_WORLD__})(window, true)`);
  else __PAGE_WORLD__(win, !askProbe(win, "peek"));
}

/** The page's policy has kept us out of its world, so its timers, requests and dialogs pass unseen. */
export function isShutOut(): boolean {
  return reached.get(document) === false;
}

export function runAsPageScript(doc: Document, source: string): void {
  try {
    const script = doc.createElement("script");
    script.nonce = doc.querySelector<HTMLScriptElement>("script[nonce]")?.nonce ?? "";
    script.textContent = source;
    doc.documentElement.appendChild(script).remove();
  } catch {
    // The page requires trusted types. The caller sees that the script did not report.
  }
}
