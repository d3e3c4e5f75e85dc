// Frameworks nest divs by the dozen. Reading styles is most of a walk's cost, and such a nest needs only one reading.

import { isElement, isText, shadowOf } from "../dom/tree";
import { anyMayBeHost } from "./hosts";

const MEANINGFUL = "[role],[aria-hidden],[inert],[onclick],[tabindex],[draggable],[contenteditable]";
const MIN_NEST = 2;

const isBareDiv = (el: Element) => el.localName === "div" && !(el.hasAttributes() && el.matches(MEANINGFUL));

function onlyChild(el: Element): Element | null {
  let only: Element | null = null;
  for (let child = el.firstChild; child; child = child.nextSibling) {
    if (isElement(child) && !only) only = child;
    else if (isElement(child) || (isText(child) && /\S/.test(child.data))) return null;
  }
  return only;
}

/**
 * The innermost of the bare divs that `el` begins, each the only child of the one before; null if they hide it.
 * It stands for them all, because what they could say, it inherits. `stops` are not passed.
 */
export function innermostWrapper(el: Element, stops: unknown[]): Element | null {
  let [inner, depth] = [el, 0];
  for (let next; (next = onlyChild(inner)) && isBareDiv(next) && !shadowOf(inner) && !stops.includes(inner); depth++) {
    inner = next;
  }
  if (depth < MIN_NEST || !isBareDiv(el) || anyMayBeHost()) return el;
  const display = getComputedStyle(inner).display;
  if (display === "contents" || display.startsWith("inline")) return el;
  return inner.checkVisibility() ? inner : null;
}
