import { childrenOf, isElement, isText, shadowOf, windowOf } from "./tree";

export interface Point {
  x: number;
  y: number;
}

export function textRange(text: Text): Range {
  const range = text.ownerDocument.createRange();
  range.selectNodeContents(text);
  return range;
}

/** The boxes that show a node: its own, or its children's where it has none (display: contents, floats). */
export function boxesOf(node: Node): DOMRect[] {
  if (!isElement(node) && !isText(node)) return [];
  const own = [...(isText(node) ? textRange(node) : node).getClientRects()].filter((box) => box.width && box.height);
  return own.length || isText(node) ? own : [...childrenOf(node)].flatMap(boxesOf);
}

/** Whether the element is laid out and not hidden by a style. It may still be empty or off the screen. */
export function isRendered(el: Element): boolean {
  if (el.checkVisibility({ visibilityProperty: true })) return true;
  if (getComputedStyle(el).display !== "contents") return false;
  return boxesOf(el).length > 0;
}

export function isVisible(el: Element): boolean {
  return isRendered(el) && boxesOf(el).length > 0;
}

/** The innermost element at a point of one document. */
export function elementAt(doc: Document, { x, y }: Point): Element | null {
  let el = doc.elementFromPoint(x, y);
  for (;;) {
    const inner = el && shadowOf(el)?.elementFromPoint(x, y);
    if (!inner || inner === el) return el && slotAt(el, x, y);
    el = inner;
  }
}

// A hit on slotted text is reported as a hit on the host, though the text shows inside the shadow tree.
function slotAt(host: Element, x: number, y: number): Element {
  const under = (box: DOMRect) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const slots = [...(shadowOf(host)?.querySelectorAll("slot") ?? [])];
  return slots.find((slot) => slot.assignedNodes().some((node) => isText(node) && boxesOf(node).some(under))) ?? host;
}

/** Points on the part of an element that is inside its window, the best first. */
export function pointsOn(el: Element): Point[] {
  const { innerWidth, innerHeight } = windowOf(el);
  const spots = [0.5, 0.15, 0.85];
  const boxes = boxesOf(el).slice(0, 6);
  return spots.flatMap((down) =>
    spots.flatMap((across) =>
      boxes.flatMap((box) => {
        const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
        const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
        if (right - left < 1 || bottom - top < 1) return [];
        return { x: left + (right - left) * across, y: top + (bottom - top) * down };
      }),
    ),
  );
}

/** Turns a point inside a frame into a point of the document around it. */
export function outOfFrame(frame: Element, { x, y }: Point): Point {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = box.width / ((frame as HTMLElement).offsetWidth || box.width || 1);
  return {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + x) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + y) * scale,
  };
}
