import { describe, type Description, mention } from "../aria/describe";
import { elementAt, isVisible, type Point, pointsOn } from "../dom/geometry";
import { closest, focusedElement, isForeignFrame, isFrame, queryDeep } from "../dom/tree";
import { Fault } from "../fault";
import { openModal } from "../view/modal";
import { refFor } from "../view/refs";
import { resolve, type Target } from "./targets";

/** Mirrors browser.Scrolled. */
export interface Scrolled {
  moved: number;
  position: number;
  extent: number;
  atEnd: boolean;
  /** A frame from another site that is to be scrolled instead. */
  frame?: string;
  /** Where a wheel might still move something, if nothing scrolls by itself. */
  wheelAt?: Point;
}

export function scroll({ target, dx, dy }: { target?: Target; dx: number; dy: number }): Scrolled {
  const vertical = dx === 0;
  const given = target && resolve(target);
  const box = scrollerFor(given, vertical);
  const stuck = { moved: 0, position: 0, extent: 0, atEnd: true };
  if (given && isForeignFrame(given)) return { ...stuck, frame: refFor(given) };
  if (roomIn(box, vertical) < 2) {
    const under = given ?? elementAt(document, { x: innerWidth / 2, y: innerHeight / 2 });
    if (under && isForeignFrame(under)) return { ...stuck, frame: refFor(under) };
    const middle = given ? pointsOn(given)[0] : { x: innerWidth / 2, y: innerHeight / 2 };
    return { ...stuck, wheelAt: under?.ownerDocument === document ? middle : undefined };
  }
  const position = () => (vertical ? box.scrollTop : box.scrollLeft);
  const before = position();
  box.scrollBy({ left: dx, top: dy, behavior: "instant" });
  const [after, extent] = [position(), roomIn(box, vertical)];
  const moved = Math.abs(after - before);
  // Right-to-left and reversed containers count backwards, so the end is where a further step goes nowhere.
  box.scrollBy({ left: 2 * Math.sign(dx), top: 2 * Math.sign(dy), behavior: "instant" });
  const atEnd = position() === after && (moved < Math.abs(dx + dy) - 1 || after === 0 || Math.abs(after) >= extent - 1);
  box.scrollTo({ [vertical ? "top" : "left"]: after, behavior: "instant" });
  return { moved: Math.round(moved), position: Math.round(Math.abs(after)), extent, atEnd };
}

function roomIn(el: Element, vertical: boolean): number {
  return vertical ? el.scrollHeight - el.clientHeight : el.scrollWidth - el.clientWidth;
}

function scrolls(el: Element, vertical: boolean): boolean {
  if (roomIn(el, vertical) < 2) return false;
  const overflow = (of: Element) => getComputedStyle(of)[vertical ? "overflowY" : "overflowX"];
  if (el === el.ownerDocument.scrollingElement) return !/hidden|clip/.test(overflow(el));
  const passesToPage = el === el.ownerDocument.body && overflow(el.ownerDocument.documentElement) === "visible";
  return !passesToPage && /auto|scroll/.test(overflow(el));
}

/** The container that a person's wheel would move. */
function scrollerFor(given: Element | undefined, vertical: boolean): Element {
  const test = (el: Element) => scrolls(el, vertical);
  const page = document.scrollingElement ?? document.documentElement;
  const start = given ?? openModal();
  if (start) {
    const inner = isFrame(start) ? start.contentDocument?.scrollingElement : start;
    return (
      (inner && test(inner) ? inner : (largest(queryDeep(start, "*").filter(test)) ?? closest(start, test))) ?? page
    );
  }
  if (test(page) && roomIn(page, vertical) > 40) return page;
  const middle = elementAt(document, { x: innerWidth / 2, y: innerHeight / 2 });
  const near = [middle, focusedElement()].flatMap((el) => (el && closest(el, test)) ?? []).filter((el) => el !== page);
  return largest(near) ?? largest(queryDeep(document, "*").filter((el) => el !== page && test(el))) ?? page;
}

function largest(boxes: Element[]): Element | undefined {
  const area = (el: Element) => el.clientWidth * el.clientHeight;
  return boxes.filter(isVisible).sort((a, b) => area(b) - area(a))[0];
}

export function scrollIntoView({ target }: { target: Target }): Description {
  const el = resolve(target);
  if (!isVisible(el)) throw new Fault("hidden", mention(el));
  el.scrollIntoView({
    block: el.getBoundingClientRect().height > innerHeight ? "start" : "center",
    inline: "nearest",
    behavior: "instant",
  });
  if (!pointsOn(el).length) throw new Fault("offscreen", mention(el));
  return describe(el);
}
