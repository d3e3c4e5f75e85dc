// The same-origin frame that the caller has entered. It is forgotten with the document.

import { Fault } from "../fault";
import { isAlive } from "./tree";

let entered: HTMLIFrameElement | undefined;

export function setScope(frame: HTMLIFrameElement | undefined): void {
  entered = frame;
}

/** Where selectors are looked for. */
export function searched(): Document {
  if (!entered) return document;
  if (!isAlive(entered) || !entered.contentDocument) throw new Fault("frameGone");
  return entered.contentDocument;
}
