// Moves the focus, and supplies the events that a window in the background does not get.

import { childrenOf, closest, focusedElement, is, isElement, isFrame, windowOf } from "../dom/tree";
import { listening } from "./dispatch";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** The field that was typed into and owes a change event, with its value at the last one. */
let edited: { field: Field; committed: string } | null = null;

export function noteEdit(field: Field): void {
  if (edited?.field === field) return;
  edited = { field, committed: field.value };
  field.addEventListener("change", () => edited?.field === field && (edited = null), { capture: true, once: true });
}

export function commitEdit(): void {
  if (!edited) return;
  const { field, committed } = edited;
  const { value } = field;
  edited = null;
  if (value === committed) return;
  field.dispatchEvent(new Event("change", { bubbles: true }));
  // The browser may still send its own when the field loses the focus.
  const dropRepeat = (event: Event) => {
    if (event.target !== field) return;
    field.getRootNode().removeEventListener("change", dropRepeat, true);
    if (event.isTrusted && field.value === value) event.stopImmediatePropagation();
  };
  field.getRootNode().addEventListener("change", dropRepeat, true);
}

export function withFocusEvents<Result>(during: () => Result): Result {
  const before = focusedElement();
  let heard = document.hasFocus();
  const result = listening(windowOf(before ?? document), ["focus", "blur"], () => (heard = true), during);
  const after = focusedElement();
  if (after === before) return result;
  if (edited?.field !== after) commitEdit();
  if (heard) return result;
  const [from = null, to = null] = [before, after].map((el) => (el?.isConnected && !el.matches("body") ? el : null));
  const send = (el: Element | null, type: string, relatedTarget: Element | null) =>
    el?.dispatchEvent(new FocusEvent(type, { bubbles: /^focus./.test(type), composed: true, relatedTarget }));
  send(from, "blur", to);
  send(from, "focusout", to);
  send(to, "focus", from);
  send(to, "focusin", from);
  return result;
}

/** Only trying tells: an element may be inert, disabled, hidden, or a link without an address. */
export function tryFocus(el: Element, options?: FocusOptions): boolean {
  const before = focusedElement();
  if (before !== el) (el as HTMLElement).focus?.(options);
  return before === el || focusedElement() !== before;
}

/** What a press of the mouse does to the focus. */
export function focusAround(hit: Element): void {
  const own = (el: Element) => el.ownerDocument === hit.ownerDocument;
  const taker = closest(hit, (el) => !own(el) || (!is(el, "label") && tryFocus(el, { preventScroll: true })));
  if (!taker || !own(taker) || taker.matches("body")) {
    const focused = focusedElement() as HTMLElement | null;
    if (!focused?.isContentEditable || !focused.matches("body")) focused?.blur();
  }
}

function* inTreeOrder(el: Element): Generator<Element> {
  yield el;
  const inner = isFrame(el) ? el.contentDocument?.body : null;
  for (const child of inner ? [inner] : childrenOf(el)) if (isElement(child)) yield* inTreeOrder(child);
}

function tabIndexOf(el: Element): number {
  const isEditor = el.matches("[contenteditable]:not([tabindex])") && (el as HTMLElement).isContentEditable;
  return isEditor ? 0 : isFrame(el) && el.contentDocument ? -1 : ((el as HTMLElement).tabIndex ?? -1);
}

export function radiosWith(radio: HTMLInputElement): HTMLInputElement[] {
  const all = [...(radio.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("input[type=radio]")];
  return all.filter((each) => each === radio || (radio.name && each.name === radio.name && each.form === radio.form));
}

/** A group of radio buttons is one stop. */
function isSkippedRadio(el: Element, from: Element | null): boolean {
  if (!is(el, "input") || el.type !== "radio") return false;
  return radiosWith(el).some((each) => each === from || (each !== el && each.checked));
}

/** Tab, and Shift+Tab. Past the last stop a browser would go to its toolbar; this starts over. */
export function tabFrom(from: Element | null, backwards: boolean): void {
  const rank = (el: Element) => (tabIndexOf(el) > 0 ? tabIndexOf(el) : Number.MAX_SAFE_INTEGER);
  const start = from?.matches("body") ? null : from;
  const stops = [...inTreeOrder(document.documentElement)].filter((el) => el === start || tabIndexOf(el) >= 0);
  stops.sort((a, b) => rank(a) - rank(b));
  if (backwards) stops.reverse();
  const at = start ? stops.indexOf(start) : -1;
  const onward = [...stops.slice(at + 1), ...stops.slice(0, Math.max(at, 0))];
  const next = onward.find((el) => !isSkippedRadio(el, start) && tryFocus(el));
  if (next && is(next, "input") && focusedElement() === next) next.select();
}
