// What keys do to the browser's own controls.

import { announceChange } from "../act/fields";
import { fold } from "../dom/text";
import { closest, is, windowOf } from "../dom/tree";
import { edit, hasCaret } from "./editing";
import { commitEdit, radiosWith, tryFocus } from "./focus";
import { click } from "./links";

const BUTTON =
  "button,summary,input:is([type=button],[type=submit],[type=reset],[type=image],[type=file],[type=color])";
const SUBMITTER = "button:not([type=button i],[type=reset i]),input:is([type=submit],[type=image])";
const NOT_BLOCKING = /^(hidden|checkbox|radio|range|color|file|button|reset|submit|image)$/;
const LINE_PIXELS = 40;
const TYPE_AHEAD_MS = 1000;

export function takesSpace(el: Element): boolean {
  return el.matches(`${BUTTON},input:is([type=checkbox],[type=radio])`);
}

export function pressEnter(el: Element, shifted: boolean): void {
  if (el.matches(`${BUTTON},a[href],area[href]`)) click(el);
  else if (is(el, "input")) submitFrom(el);
  else if (is(el, "textarea")) edit(el, "insertLineBreak");
  else if (hasCaret(el)) edit(el, shifted ? "insertLineBreak" : "insertParagraph");
}

/** HTML's implicit submission: the default button is clicked; without one, only a form of one field is sent. */
function submitFrom({ form }: HTMLInputElement): void {
  commitEdit();
  if (!form) return;
  // A field named "elements" or "requestSubmit" hides the form's own member.
  const controls = [...(form.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("button,input")];
  const own = controls.filter((control) => control.form === form);
  const button = own.find((control) => control.matches(SUBMITTER));
  if (button) click(button);
  else if (own.filter((control) => !NOT_BLOCKING.test(control.type)).length <= 1)
    HTMLFormElement.prototype.requestSubmit.call(form);
}

/** Escape closes the newest popover, or else the modal dialog. */
export function closeTopLayer(el: Element): void {
  const popover = [...el.ownerDocument.querySelectorAll<HTMLElement>("[popover]:not([popover=manual])")]
    .filter((each) => each.matches(":popover-open"))
    .pop();
  if (popover) return popover.hidePopover();
  const isModal = (each: Element) => each.matches("dialog:modal");
  const dialog = closest(el, isModal) ?? [...el.ownerDocument.querySelectorAll("dialog")].filter(isModal).pop();
  if (!dialog || dialog.matches("[closedby=none]")) return;
  if (dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) (dialog as HTMLDialogElement).close();
}

/** Arrows, Home and End in a list, a radio group, a slider or a number field. False if the key means nothing there. */
export function moveWithin(el: Element, key: string): boolean {
  const step = /Up|Left|Home/.test(key) ? -1 : 1;
  if (is(el, "select")) {
    const onward = [...el.options].filter(
      (option) => isOffered(option) && (option.index - el.selectedIndex) * step > 0,
    );
    pick(el, onward[/Arrow/.test(key) === step > 0 ? 0 : onward.length - 1]);
    return true;
  }
  if (!is(el, "input") || el.readOnly) return false;
  if (el.type === "radio" && /Arrow/.test(key)) {
    const group = radiosWith(el).filter((radio) => !radio.matches(":disabled"));
    const next = group[(group.indexOf(el) + step + group.length) % group.length];
    if (next && next !== el && tryFocus(next)) click(next);
    return true;
  }
  if (el.type !== "range" && !(el.type === "number" && /Arrow(Up|Down)/.test(key))) return false;
  const before = el.value;
  const [min, max] = [Number(el.min), Number(el.max || 100)];
  const size = Number(el.step) || 1;
  const distance = /Home|End/.test(key) ? max - min : /Page/.test(key) ? Math.max((max - min) / 10, size) : size;
  const sign = /Up|Right|End/.test(key) ? 1 : -1;
  if (el.type === "number" && el.step !== "any") el.stepUp(sign);
  else el.valueAsNumber = (el.valueAsNumber || 0) + sign * distance;
  if (el.value !== before) announceChange(el);
  return true;
}

function isOffered(option: HTMLOptionElement): boolean {
  return !option.matches(":disabled,[hidden]");
}

function pick(list: HTMLSelectElement, option: HTMLOptionElement | undefined): void {
  if (!option || option.index === list.selectedIndex) return;
  list.selectedIndex = option.index;
  announceChange(list);
}

const typed = { text: "", at: 0 };

export function typeAhead(list: HTMLSelectElement, character: string): void {
  const earlier = performance.now() - typed.at < TYPE_AHEAD_MS && typed.text !== character ? typed.text : "";
  Object.assign(typed, { text: earlier + character, at: performance.now() });
  const options = [...list.options];
  const from = Math.max(list.selectedIndex + (earlier ? 0 : 1), 0);
  const fits = (option: HTMLOptionElement) => isOffered(option) && fold(option.label).startsWith(fold(typed.text));
  if (typed.text.trim()) pick(list, [...options.slice(from), ...options.slice(0, from)].find(fits));
}

export function scrollByKey(el: Element, key: string): void {
  const size = /Arrow/.test(key) ? LINE_PIXELS : /Page/.test(key) ? windowOf(el).innerHeight * 0.875 : 1e9;
  const distance = /Up|Left|Home/.test(key) ? -size : size;
  const sideways = /Left|Right/.test(key);
  scrollAround(el, sideways ? distance : 0, sideways ? 0 : distance);
}

/** Scrolls the nearest container that can still move that way. */
export function scrollAround(start: Element, left: number, top: number): void {
  closest(start, (el) => {
    const isRoot = el === el.ownerDocument.documentElement;
    const overflow = getComputedStyle(el)[top ? "overflowY" : "overflowX"];
    if (isRoot ? /hidden|clip/.test(overflow) : !/auto|scroll/.test(overflow)) return false;
    const box = (isRoot && el.ownerDocument.scrollingElement) || el;
    const before = [box.scrollLeft, box.scrollTop];
    box.scrollBy({ left, top, behavior: "instant" });
    return box.scrollLeft !== before[0] || box.scrollTop !== before[1];
  });
}
