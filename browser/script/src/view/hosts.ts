// No script can see into a closed shadow root. The walk collects the likely hosts, and the driver asks the browser.

import { shadowOf } from "../dom/tree";
import { closedRootCount } from "../watch/probe-client";

const HOST_TAGS = new Set(
  "div span p section article aside main nav header footer blockquote h1 h2 h3 h4 h5 h6 body".split(" "),
);

const asked = new WeakSet<Element>();
let suspects: Element[] = [];
/** null until this call needs to know. */
let suspectAll: boolean | null = null;

export function startHostSearch(): void {
  suspects = [];
  suspectAll = null;
}

export function anyMayBeHost(): boolean {
  return (suspectAll ??= closedRootCount() > 0);
}

export function considerHost(el: Element, tag: string): void {
  const likely = tag.includes("-") || (HOST_TAGS.has(tag) && (anyMayBeHost() || showsWhatItLacks(el, tag)));
  if (likely && !asked.has(el) && !shadowOf(el)) suspects.push(el);
}

function showsWhatItLacks(el: Element, tag: string): boolean {
  if (el.firstElementChild) return false;
  const first = el.firstChild;
  if ((first && (tag === "span" || /\S/.test(first.nodeValue ?? ""))) || asked.has(el)) return false;
  return (el as HTMLElement).offsetHeight > 0 && (el as HTMLElement).offsetWidth > 0;
}

export function hasSuspects(): boolean {
  return suspects.length > 0;
}

export function takeSuspects(): Element[] {
  // An element that is not yet defined may get its root later.
  for (const el of suspects) if (el.matches(":defined")) asked.add(el);
  return suspects.splice(0);
}
