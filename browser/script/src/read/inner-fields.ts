// Finds the fields that the document does not list, and that no snapshot has met. Each search covers what is new.

import { innerFields } from "../aria/secrets";
import { isAlive, isElement, isFrame, rootsUnder, windowOf } from "../dom/tree";
import { observe, takeArrivals } from "../watch/mutations";
import { askProbe } from "../watch/probe-client";

export const FIELDS = "input:not([type=hidden],[type=checkbox],[type=radio]),textarea,[contenteditable]";

/** What can change without a mutation: a frame's document, and the count of its shadow roots, or NaN if unknown. */
interface Searched {
  doc: Document | null;
  roots: number;
}

/** By frame; null is the page itself. */
const searched = new Map<HTMLIFrameElement | null, Searched>([[null, { doc: null, roots: NaN }]]);

function stateOf(frame: HTMLIFrameElement | null): Searched {
  const doc = frame ? frame.contentDocument : document;
  if (!doc) return { doc, roots: 0 };
  // The parser attaches shadow roots too, also to a host that has been searched.
  return { doc, roots: doc.readyState === "loading" ? NaN : (askProbe(windowOf(doc), "peek")?.shadowRoots ?? NaN) };
}

export function meetInnerFields(): null {
  const parts = new Set<ParentNode>(takeArrivals() ?? [document]);
  for (const [frame, before] of searched) {
    if (frame && !isAlive(frame)) {
      searched.delete(frame);
      continue;
    }
    const now = stateOf(frame);
    searched.set(frame, now);
    if (now.doc && (now.doc !== before.doc || now.roots !== before.roots)) parts.add(now.doc);
  }
  for (const part of parts.has(document) ? [document] : parts) search(part);
  return null;
}

function search(part: ParentNode): void {
  if (isElement(part) && part.matches(wantedIn(part))) meet(part);
  for (const root of rootsUnder(part)) {
    if (!isElement(root)) observe(root as Document | ShadowRoot);
    for (const el of root.querySelectorAll(wantedIn(root))) meet(el);
  }
}

function wantedIn(node: Node): string {
  return `iframe,frame,${node.getRootNode() === document ? "[contenteditable]" : FIELDS}`;
}

function meet(el: Element): void {
  if (isFrame(el)) searched.set(el, stateOf(el));
  else innerFields.add(el);
}
