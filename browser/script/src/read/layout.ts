// Where elements are in a screenshot.

import { resolve, type Target } from "../act/targets";
import { mention } from "../aria/describe";
import { elementAt, isVisible, pointsOn } from "../dom/geometry";
import { closest, contains, is, isAlive, isElement } from "../dom/tree";
import { Fault } from "../fault";
import { entryFor } from "../view/refs";
import { box } from "./properties";

/** Mirrors browser.Layout. A box is null for an element that the picture does not show. */
export function layout({ refs }: { refs: string[] }) {
  const { offsetLeft = 0, offsetTop = 0, scale = 1 } = visualViewport ?? {};
  return {
    boxes: refs.map((ref) => {
      const node = entryFor(ref)?.node;
      const shown = node && isElement(node) && isAlive(node) && isVisible(node) && !isClipped(node) && !isCovered(node);
      return shown ? box({ target: { by: "ref", value: ref }, name: "" }) : null;
    }),
    corner: { x: offsetLeft, y: offsetTop },
    scroll: { x: scrollX, y: scrollY },
    width: (document.scrollingElement ?? document.documentElement).scrollWidth,
    zoom: devicePixelRatio * scale,
  };
}

function isCovered(el: Element): boolean {
  const points = pointsOn(el);
  const shows = (hit: Element | null) =>
    !hit || contains(el, hit) || contains(hit, el) || !!closest(hit, (each) => is(each, "label"));
  return points.length > 0 && !points.some((point) => shows(elementAt(el.ownerDocument, point)));
}

/** Whether a container has scrolled the element's middle, or with `wholly` any of it, out of sight. */
function isClipped(el: Element, wholly = false): boolean {
  const own = el.getBoundingClientRect();
  const [dx, dy] = wholly ? [1, 1] : [own.width / 2, own.height / 2];
  const clips = (outer: Element) => {
    if (outer === el || outer.ownerDocument !== el.ownerDocument || outer.matches("html,body")) return false;
    if (outer.scrollHeight <= outer.clientHeight && outer.scrollWidth <= outer.clientWidth) return false;
    const { left, right, top, bottom } = outer.getBoundingClientRect();
    const outside = own.left + dx < left || own.right - dx > right || own.top + dy < top || own.bottom - dy > bottom;
    return outside && getComputedStyle(outer).overflow !== "visible";
  };
  return closest(el, clips) !== null;
}

/** Scrolls only for an element that a picture of the whole page would not show. */
export function expose({ target, inFrame }: { target: Target; inFrame: boolean }): void {
  const el = resolve(target);
  if (!isVisible(el)) throw new Fault("hidden", mention(el));
  if (inFrame || el.ownerDocument !== document || isClipped(el, true)) {
    el.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  }
}
