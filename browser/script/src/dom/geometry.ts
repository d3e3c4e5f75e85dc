import { childrenOf, is, isElement, isText, parentOf, shadowOf, windowOf } from "./tree";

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
  if (isElement(node) && is(node, "area")) return areaBoxes(node);
  const all = [...(isText(node) ? textRange(node) : node).getClientRects()];
  // The box of a shape leaves out its stroke, so a straight line has no area.
  const own = ("getTotalLength" in node ? all.map(widened) : all).filter((box) => box.width && box.height);
  return own.length || isText(node) ? own : [...childrenOf(node)].flatMap(boxesOf);
}

const widened = (box: DOMRect) => new DOMRect(box.x - 1, box.y - 1, box.width + 2, box.height + 2);

/** An area of an image map shows on the image that uses the map. */
function areaBoxes(area: HTMLAreaElement): DOMRect[] {
  const images = [...(area.getRootNode() as ParentNode).querySelectorAll<HTMLImageElement>("img[usemap]")];
  const box = images.find((image) => image.useMap === `#${area.closest("map")?.name}`)?.getBoundingClientRect();
  if (!box?.width) return [];
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  if (corners.length < 4) return [box];
  const [xs = [], ys = []] = [0, 1].map((axis) => corners.filter((_, index) => index % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [new DOMRect(box.x + left, box.y + top, Math.max(...xs) - left, Math.max(...ys) - top)];
}

/** Whether the element is laid out and not hidden by a style. It may still be empty or off the screen. */
export function isRendered(el: Element): boolean {
  if (el.checkVisibility({ visibilityProperty: true })) return true;
  if (getComputedStyle(el).display !== "contents" && !is(el, "area")) return false;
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
export function pointsOn(el: Element, boxes = boxesOf(el).slice(0, 6), spots = [0.5, 0.15, 0.85]): Point[] {
  const { innerWidth, innerHeight, scrollX, scrollY } = windowOf(el);
  const zoom = unreportedZoom(el);
  const shown = (edge: number, scrolled: number) => edge + (edge + scrolled) * (zoom - 1);
  return spots.flatMap((down) =>
    spots.flatMap((across) =>
      boxes.flatMap((box) => {
        const [left, right] = [Math.max(shown(box.left, scrollX), 0), Math.min(shown(box.right, scrollX), innerWidth)];
        const [top, bottom] = [Math.max(shown(box.top, scrollY), 0), Math.min(shown(box.bottom, scrollY), innerHeight)];
        if (right - left < 1 || bottom - top < 1) return [];
        return { x: left + (right - left) * across, y: top + (bottom - top) * down };
      }),
    ),
  );
}

/** WebKit measures an element in its own zoomed pixels, and hit-tests in the window's. */
function unreportedZoom(el: Element): number {
  let zoom = 1;
  if ("currentCSSZoom" in Element.prototype) return zoom;
  for (let each: Element | null = el; each?.ownerDocument === el.ownerDocument; each = parentOf(each))
    zoom *= Number(getComputedStyle(each).zoom) || 1;
  return zoom;
}

/** Turns a point inside a frame into a point of the document around it. */
export function outOfFrame(frame: Element, { x, y }: Point): Point {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const [width, height] = [(frame as HTMLElement).offsetWidth, (frame as HTMLElement).offsetHeight];
  // However a box is turned, its middle is the middle of its bounds. What the turn leaves unexplained is zoom.
  const { a, b, c, d } = turnOf(frame);
  const zoom = box.width / (Math.abs(a) * width + Math.abs(c) * height) || 1;
  const across = frame.clientLeft + parseFloat(style.paddingLeft) + x - width / 2;
  const down = frame.clientTop + parseFloat(style.paddingTop) + y - height / 2;
  return {
    x: box.left + box.width / 2 + (a * across + c * down) * zoom,
    y: box.top + box.height / 2 + (b * across + d * down) * zoom,
  };
}

/** How an element is turned, skewed and scaled within its document. */
function turnOf(el: Element): DOMMatrix {
  let turn = new DOMMatrix();
  for (let each: Element | null = el; each?.ownerDocument === el.ownerDocument; each = parentOf(each)) {
    const { rotate, scale, transform } = getComputedStyle(each);
    const [scaleX = 1, scaleY = scaleX] = /\d/.test(scale) ? scale.split(" ").map(parseFloat) : [];
    const own = new DOMMatrix().rotate(/^\S+deg$/.test(rotate) ? parseFloat(rotate) : 0).scale(scaleX, scaleY);
    turn = own.multiply(new DOMMatrix(transform)).multiply(turn);
    // Nothing around the top layer moves it.
    if (each.matches(":modal")) break;
  }
  return turn;
}
