// Pointer and mouse events, in the order in which a browser sends them.

import { mention } from "../aria/describe";
import { elementAt, outOfFrame, type Point } from "../dom/geometry";
import { closest, contains, isAlive, isFrame, parentOf, windowOf } from "../dom/tree";
import { Fault } from "../fault";
import { scrollAround } from "./controls";
import { BUBBLING, dispatchInstead, type Steps } from "./dispatch";
import { type Drag, dragOver, drop, startDrag } from "./drag";
import { placeCaret } from "./editing";
import { focusAround } from "./focus";
import { showHover } from "./hover";
import { click, isInDisabledControl } from "./links";

/** Mirrors browser.MouseEvent. */
export interface MouseInput extends Point {
  type: "move" | "down" | "up" | "wheel";
  button?: "left" | "middle" | "right";
  clicks?: number;
  wheel?: Point;
}

const BUTTON_NUMBERS = { left: 0, middle: 1, right: 2 };
const BUTTON_BITS = { left: 1, middle: 4, right: 2 };
const DRAG_PIXELS = 4;

/** The elements under the pointer, innermost first. */
let hovered: Element[] = [];
let press: { el: Element; at: Point; mayDrag: boolean; sendsMouseEvents: boolean } | null = null;
let drag: Drag | null = null;
let captor: Element | null = null;

/** The element that has captured the pointer gets its events until the button is let go. */
export function capturePointer(el: Element | null): void {
  captor = el;
}

export function isUnderPointer(el: Element): boolean {
  return hovered.includes(el);
}

export function* moveMouse(inputs: MouseInput[]): Steps {
  for (const input of inputs) {
    const { el: hit, point } = hitAt(document, { x: input.x, y: input.y });
    const el = press && captor && isAlive(captor) && input.type !== "down" ? captor : hit;
    const { type, button, clicks = 0, wheel = { x: 0, y: 0 } } = input;
    const buttons = button && type !== "up" ? BUTTON_BITS[button] : 0;
    const init: PointerEventInit = {
      ...BUBBLING,
      view: windowOf(el),
      ...{ clientX: point.x, clientY: point.y, screenX: input.x + screenX, screenY: input.y + screenY },
      ...{ button: button && type !== "move" ? BUTTON_NUMBERS[button] : 0, buttons, detail: clicks },
      ...{ pointerId: 1, pointerType: "mouse", isPrimary: true, pressure: buttons ? 0.5 : 0 },
    };
    if (!drag) cross(el, { ...init, detail: 0 });
    showHover(hovered, !press && inputs.every((each) => each.type === "move"));
    if (type === "move") move(el, init, input);
    else if (type === "down") yield* down(el, init, input);
    else if (type === "up") yield* up(el, init);
    else if (dispatchInstead(el, new WheelEvent("wheel", { ...init, deltaX: wheel.x, deltaY: wheel.y })))
      scrollAround(el, wheel.x, wheel.y);
    yield;
  }
}

/** The element at a point, through same-origin frames, with the point as its own document sees it. */
function hitAt(doc: Document, point: Point): { el: Element; point: Point } {
  const el = elementAt(doc, point) ?? doc.documentElement;
  if (!isFrame(el)) return { el, point };
  if (!el.contentDocument) {
    if (press) return { el, point };
    throw new Fault("foreign", mention(el));
  }
  const outside = (x: number, y: number) => outOfFrame(el, { x, y });
  const [corner, across, down] = [outside(0, 0), outside(1, 0), outside(0, 1)];
  const axes = [across.x - corner.x, across.y - corner.y, down.x - corner.x, down.y - corner.y];
  return hitAt(el.contentDocument, new DOMMatrix([...axes, corner.x, corner.y]).inverse().transformPoint(point));
}

function pointerEvent(el: Element, type: string, init: PointerEventInit): boolean {
  const button = /down|up/.test(type) ? init.button : -1;
  return el.dispatchEvent(new (windowOf(el).PointerEvent)(`pointer${type}`, { ...init, button, detail: 0 }));
}

function mouseEvent(el: Element, type: string, init: MouseEventInit): MouseEvent {
  return new (windowOf(el).MouseEvent)(type, init);
}

function cross(el: Element, init: PointerEventInit): void {
  const before = hovered.filter(isAlive);
  const [from = null] = before;
  if (from === el) return;
  hovered = [];
  for (let each: Element | null = el; each; each = parentOf(each)) hovered.push(each);
  const send = (target: Element, type: string, relatedTarget: Element | null) => {
    const spreads = type === "over" || type === "out";
    const own = { ...init, relatedTarget, bubbles: spreads, cancelable: spreads, composed: spreads };
    pointerEvent(target, type, own);
    target.dispatchEvent(mouseEvent(target, `mouse${type}`, own));
  };
  if (from) send(from, "out", el);
  for (const left of before) if (!hovered.includes(left)) send(left, "leave", el);
  send(el, "over", from);
  for (const entered of [...hovered].reverse()) if (!before.includes(entered)) send(entered, "enter", from);
}

function move(el: Element, init: PointerEventInit, at: Point): void {
  if (press?.mayDrag && Math.hypot(at.x - press.at.x, at.y - press.at.y) >= DRAG_PIXELS) {
    press.mayDrag = false;
    drag = startDrag(press.el, init);
    if (drag) pointerEvent(press.el, "cancel", init);
  }
  if (drag) return dragOver(drag, el, init);
  pointerEvent(el, "move", init);
  if (press?.sendsMouseEvents !== false) el.dispatchEvent(mouseEvent(el, "mousemove", init));
}

function* down(el: Element, init: PointerEventInit, at: Point): Steps {
  captor = null;
  // Cancelling the pointer event stops the mouse events that follow it and their default actions, but not the click.
  const sendsMouseEvents = pointerEvent(el, "down", init) && !isInDisabledControl(el);
  yield;
  const proceeds = sendsMouseEvents && dispatchInstead(el, mouseEvent(el, "mousedown", init));
  press = { el, at, sendsMouseEvents, mayDrag: proceeds && !init.button };
  yield;
  if (proceeds && isAlive(el)) {
    focusAround(el);
    placeCaret(el, init.clientX ?? 0, init.clientY ?? 0, init.detail ?? 1);
  }
  if (init.button === BUTTON_NUMBERS.right) dispatchInstead(el, mouseEvent(el, "contextmenu", init));
}

function* up(el: Element, init: PointerEventInit): Steps {
  const [pressed, dragged] = [press, drag];
  press = drag = null;
  if (dragged) return drop(dragged, init);
  pointerEvent(el, "up", init);
  captor?.dispatchEvent(new PointerEvent("lostpointercapture", { ...init, cancelable: false }));
  yield;
  if (pressed?.sendsMouseEvents !== false) el.dispatchEvent(mouseEvent(el, "mouseup", init));
  yield;
  const shared = pressed && isAlive(pressed.el) && closest(el, (each) => contains(each, pressed.el));
  if (!shared) return;
  click(shared, init);
  yield;
  if (init.detail === 2 && !init.button) shared.dispatchEvent(mouseEvent(shared, "dblclick", init));
}
