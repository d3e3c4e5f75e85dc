// The page can move between the hit test and the press. The guard looks again when the press arrives,
// and swallows one that would land on something else, so that Go can aim anew without harm.

import { boxesOf, elementAt } from "../dom/geometry";
import { isAlive, isFrame, windowOf } from "../dom/tree";

/** "silent": no pointer event came. "": nothing was guarded. */
export type Verdict = "hit" | "missed" | "silent" | "";

const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "dblclick",
  "auxclick",
  "contextmenu",
];
/** If Go never comes back for the verdict, a person must still be able to click. */
const LAPSES_MS = 10_000;

/** Synthetic input moves no real pointer, and replaces this. */
export const pointer = { isOver: (el: Element) => el.matches(":hover") };

let disarm: (() => Verdict) | null = null;

export function guard(el: Element, accepts: (hit: Element) => boolean, gesture: "press" | "hover"): void {
  takeVerdict();
  const win = windowOf(el);
  const lapses = performance.now() + LAPSES_MS;
  let verdict: Verdict = "silent";
  let released = false;

  function judge(event: Event): void {
    if (performance.now() > lapses) return;
    const { clientX: x, clientY: y, type } = event as MouseEvent;
    const isOnTarget = () => {
      const hit = elementAt(el.ownerDocument, { x, y });
      return !!hit && accepts(hit);
    };
    if (verdict === "silent" && /^pointer(down|move)$/.test(type)) verdict = isOnTarget() ? "hit" : "missed";
    else if (verdict === "hit" && type === "pointerup" && !released) {
      released = true;
      // A menu that opens over its button has been pressed. A button that a blur has pushed away gets no click.
      if (!isOnTarget() && hasMovedAway(el, x, y)) verdict = "missed";
    }
    if (verdict !== "missed" || gesture === "hover") return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const types = gesture === "hover" ? ["pointermove"] : PRESS_EVENTS;
  for (const type of types) win.addEventListener(type, judge, true);
  disarm = () => {
    for (const type of types) win.removeEventListener(type, judge, true);
    // A frame keeps its events to itself, and a page's own listener may have kept them from ours.
    return verdict === "silent" && (isFrame(el) || pointer.isOver(el) || !isAlive(el)) ? "hit" : verdict;
  };
}

function hasMovedAway(el: Element, x: number, y: number): boolean {
  const boxes = boxesOf(el);
  const near = (box: DOMRect) => x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;
  return boxes.length > 0 && !boxes.some(near);
}

export function takeVerdict(): Verdict {
  const verdict = disarm?.() ?? "";
  disarm = null;
  return verdict;
}
