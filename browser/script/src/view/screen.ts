// What is on screen, judged by height alone, so that a wide row stays whole.

import { textRange } from "../dom/geometry";
import { isElement, isText, windowOf } from "../dom/tree";

/** How many children at each end of a long list are looked at: banners and toasts sit there. */
export const EDGE = 12;

export type Place = "above" | "on" | "below" | "boxless";

export function placeOf(node: Node): Place {
  if (!isElement(node) && !(isText(node) && node.data.trim())) return "boxless";
  const box = (isText(node) ? textRange(node) : node).getBoundingClientRect();
  if (!box.height) return "boxless";
  if (box.bottom <= 0) return "above";
  return box.top >= windowOf(node).innerHeight ? "below" : "on";
}

/** The next child worth a look after `child`, which is off the screen, without measuring all that lie between. */
export function leapFrom(child: Node, place: Place): Node | null {
  const siblings = (child.parentNode as ParentNode).children;
  const count = siblings.length;
  if (count < 8 * EDGE) return child.nextSibling;
  let [low, high] = [place === "above" ? 0 : count - EDGE, count - EDGE];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (placeNear(siblings[middle]) === "above") low = middle + 1;
    else high = middle;
  }
  const goal = siblings[Math.max(low - 1, 0)];
  return goal && child.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_FOLLOWING ? goal : child.nextSibling;
}

function placeNear(start: Element | undefined): Place {
  let el = start ?? null;
  for (let tries = 0; el && tries < EDGE; tries++, el = el.nextElementSibling) {
    const place = placeOf(el);
    if (place !== "boxless") return place;
  }
  return "boxless";
}
