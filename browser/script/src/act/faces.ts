// Where an element shows, which is not always where its own box is.

import { labelsOf } from "../aria/labels";
import { boxesOf, isRendered, type Point, pointsOn } from "../dom/geometry";
import { is, parentOf } from "../dom/tree";

const FINE_SPOTS = [0.5, 0.3, 0.7, 0.12, 0.88, 0.02, 0.98];
const MAX_STAND_IN_HEIGHT = 120;

/** The visible elements on which a press is a press on this one. */
export function facesOf(el: Element): Element[] {
  const faces = [el, ...labelsOf(el), ...standIn(el)];
  return faces.filter((face) => isRendered(face) && drawnBoxes(face).length > 0);
}

/** A transparent input has a drawing beside it, and the small wrapper of the two takes the press. */
function standIn(el: Element): Element[] {
  const wrapper = el.parentElement;
  if (!is(el, "input") || !wrapper || !isRendered(el) || getComputedStyle(el).opacity !== "0") return [];
  const alone = wrapper.querySelectorAll("input,button,a").length === 1;
  return alone && wrapper.offsetHeight <= MAX_STAND_IN_HEIGHT && !wrapper.matches("body") ? [wrapper] : [];
}

/** An empty element may show through a pseudo-element: in its own place, or stretched over its card. */
function drawnBoxes(el: Element): DOMRect[] {
  const boxes = boxesOf(el).slice(0, 6);
  if (boxes.length) return boxes;
  return ["::before", "::after"].flatMap((pseudo) => {
    const { content, position, width, height } = getComputedStyle(el, pseudo);
    if (content === "none" || position !== "absolute") return [];
    const corners = [el, (el as HTMLElement).offsetParent ?? el].map((each) => each.getBoundingClientRect());
    return corners.map(({ x, y }) => new DOMRect(x, y, parseFloat(width) || 0, parseFloat(height) || 0));
  });
}

/** Points to try on a face. `fine` goes to the rim of the part that its containers leave in view. */
export function pointsOnFace(face: Element, fine: boolean): Point[] {
  if (!fine) return pointsOn(face, drawnBoxes(face));
  const boxes = drawnBoxes(face).map((box) => clipped(face, box));
  return pointsOn(face, boxes, FINE_SPOTS);
}

function clipped(el: Element, box: DOMRect): DOMRect {
  let { left, top, right, bottom } = box;
  let position = getComputedStyle(el).position;
  for (let up = parentOf(el); up && !up.matches("body,html") && position !== "fixed"; up = parentOf(up)) {
    const style = getComputedStyle(up);
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    if (/^(inline|contents)$/.test(style.display)) continue;
    const edge = up.getBoundingClientRect();
    if (style.overflowX !== "visible") [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
    if (style.overflowY !== "visible") [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
  }
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}
