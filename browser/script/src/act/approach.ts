// The scroll positions at which an element is tried.

import type { Point } from "../dom/geometry";
import { parentOf } from "../dom/tree";

/** The middle keeps clear of most sticky headers, footers and columns. The rest serve where the middle is covered. */
const SHARES = [0.5, 0.7, 0.3, 0.92, 0.08];

/**
 * Yields false where the page stands, then true at each further position of a point of the element.
 * If the caller stops at none of them, the page goes back to where it stood.
 */
export function* approaches(el: Element, pointNow: () => Point): Generator<boolean> {
  yield false;
  const around: Element[] = [];
  for (let up = parentOf(el); up; up = parentOf(up)) around.push(up);
  const stood = around.map(({ scrollLeft: left, scrollTop: top }) => ({ left, top }));
  el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  yield true;
  const scrollers = around.filter((box) => box.ownerDocument === el.ownerDocument && mayScroll(box));
  for (const share of scrollers.length ? SHARES : []) {
    for (const box of scrollers) bring(pointNow(), box, share);
    yield true;
  }
  around.forEach((box, index) => box.scrollTo({ ...stood[index], behavior: "instant" }));
}

function mayScroll(box: Element): boolean {
  if (box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth) return false;
  return box === box.ownerDocument.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflow);
}

function bring({ x, y }: Point, box: Element, share: number): void {
  const corner = box === box.ownerDocument.scrollingElement ? { x: 0, y: 0 } : box.getBoundingClientRect();
  const [left, top] = [x - corner.x - box.clientWidth * share, y - corner.y - box.clientHeight * share];
  box.scrollBy({ left, top, behavior: "instant" });
}
