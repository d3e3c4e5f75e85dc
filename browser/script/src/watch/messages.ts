// The wait can outlast a message such as "Could not save", which would then never be reported.

import { isVisible } from "../dom/geometry";
import { shorten, squeeze } from "../dom/text";
import { isAlive, isElement } from "../dom/tree";

const LIVE = "[role=alert],[role=status],[aria-live=polite],[aria-live=assertive]";
const MAX_LOOKED_AT = 20;
const MAX_LENGTH = 200;

const messages = new Map<Element, string>();

const textOf = (region: Element) =>
  isAlive(region) && isVisible(region) ? squeeze((region as HTMLElement).innerText ?? "") : "";

/** Remembers what the live regions around and inside changed nodes say. */
export function noteMessages(changed: Node[]): void {
  for (const node of new Set(changed.slice(0, MAX_LOOKED_AT))) {
    const el = isElement(node) ? node : node.parentElement;
    const last = el?.lastElementChild;
    const region = el?.closest(LIVE) ?? (last?.matches(LIVE) ? last : last?.querySelector(`:scope > :is(${LIVE})`));
    const text = region && textOf(region);
    // What ends in dots only says that work is under way.
    if (text && !/(…|\.\.\.)$/.test(text)) messages.set(region, shorten(text, MAX_LENGTH));
  }
}

/** The messages that have come and gone since this was last asked. */
export function takeVanishedMessages(): string[] {
  const vanished = [...messages].filter(([region]) => !textOf(region)).map(([, text]) => text);
  messages.clear();
  return [...new Set(vanished)].slice(-3);
}
