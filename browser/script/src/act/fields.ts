import { describe, type Description, mention } from "../aria/describe";
import { isControl, roleOf } from "../aria/roles";
import { checkedState, isDisabled, PICKED_TYPES, rawValue, UNTYPED_TYPES } from "../aria/states";
import { isRendered, isVisible } from "../dom/geometry";
import { closest, contains, focusedElement, is, isAlive, isForeignFrame, queryDeep, windowOf } from "../dom/tree";
import { Fault } from "../fault";
import { overlookScreen } from "../view/changes";
import { choose, matchesOf, resolve, type Target } from "./targets";

/** Mirrors browser.field. */
export interface Field {
  element: Description;
  matches: number;
  /** "picked" values are set whole; a "slider" is moved by keys; "none" is an element that takes no text. */
  kind: "line" | "area" | "editor" | "picked" | "slider" | "none";
  type: string;
  value: string;
  maxLength: number;
  /** How much text stands around it. That grows where the page turns what is entered into a tag. */
  around: number;
  /** The element is a frame that this script cannot enter, and the focus is inside it. */
  foreign: boolean;
}

const TEXT_FIELD =
  "body,input:not([type=hidden]),textarea,[aria-valuenow],[contenteditable]:not([contenteditable=false])";

function kindOf(el: Element): Field["kind"] {
  if (is(el, "input")) return PICKED_TYPES.test(el.type) ? "picked" : UNTYPED_TYPES.test(el.type) ? "none" : "line";
  if (is(el, "textarea")) return "area";
  if ((el as HTMLElement).isContentEditable) return "editor";
  return /^(slider|spinbutton)$/.test(roleOf(el)) && el.hasAttribute("aria-valuenow") ? "slider" : "none";
}

/** A label, or a component around a single field, stands for that field. */
export function fieldIn(el: Element, selector: string, fits: (el: Element) => boolean): Element {
  if (fits(el)) return el;
  const labelled = el.closest("label")?.control;
  if (labelled && fits(labelled)) return labelled;
  if (el.matches("html,body")) return el;
  const inside = queryDeep(el, selector).filter(fits);
  const [only, ...others] = inside.some(isRendered) ? inside.filter(isRendered) : inside;
  return only && !others.length ? only : el;
}

export function textFieldIn(el: Element): Element {
  return fieldIn(el, TEXT_FIELD, (each) => kindOf(each) !== "none");
}

export function readField({ target }: { target: Target }): Field {
  const matches = matchesOf(target);
  const found = choose(target, matches);
  const el = target.by === "focus" ? found : textFieldIn(found);
  const kind = kindOf(el);
  return {
    element: describe(el),
    matches: matches.filter(isVisible).length,
    kind,
    type: is(el, "input") ? el.type : "",
    value: (kind === "none" ? "" : kind === "slider" ? el.getAttribute("aria-valuenow") : rawValue(el)) ?? "",
    maxLength: is(el, "input") || is(el, "textarea") ? el.maxLength : -1,
    around: kind === "line" ? ((el.parentElement?.parentElement ?? el.parentNode)?.textContent?.length ?? 0) : 0,
    foreign: isForeignFrame(el),
  };
}

/** Like readField, for a field that is about to take `text`: fails if it cannot. */
export function checkField({ target, text }: { target: Target; text: string }): Field {
  const field = readField({ target });
  const el = resolve({ by: "ref", value: field.element.ref });
  if (field.kind === "none") throw new Fault(is(el, "select") ? "isSelect" : "notField", mention(el));
  if (!isRendered(el)) throw new Fault("hidden", mention(el));
  if (isDisabled(el)) throw new Fault("disabled", mention(el));
  // To keep autofill away, some fields are read-only until they have the focus.
  const unlocks = /readonly/i.test(el.getAttribute("onfocus") ?? "");
  if (el.matches("[readonly],[aria-readonly=true]") && !unlocks) throw new Fault("readonly", mention(el));
  if (is(el, "input") && (field.kind === "picked" || el.type === "number") && !holds(el, text.trim())) {
    const limits = ["min", "max", "step"].filter((name) => el.hasAttribute(name));
    const stated = limits.map((name) => `, ${name} ${el.getAttribute(name)}`).join("");
    throw new Fault("format", `${mention(el)}: type ${el.type}${stated}`);
  }
  return field;
}

/** Tries the value on a copy, so that a refusal leaves the field as it was. */
function holds(input: HTMLInputElement, text: string): boolean {
  const copy = input.cloneNode() as HTMLInputElement;
  copy.value = text;
  if (input.type === "range") return text !== "" && Number(copy.value) === Number(text);
  return input.type === "color" ? copy.value === text.toLowerCase() : !text || copy.value !== "";
}

export function focus({ target, select }: { target: Target; select?: "all" | "end" }): Description {
  const found = resolve(target);
  const el = found.closest("label")?.control ?? found;
  if (isDisabled(el)) throw new Fault("disabled", mention(el));
  if (!isRendered(el)) throw new Fault("hidden", mention(el));
  const host = kindOf(el) === "editor" ? (closest(el, (each) => each.hasAttribute("contenteditable")) ?? el) : el;
  const hadFocus = focusedElement() === host;
  host.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  overlookScreen();
  // The caret goes to the end before the focus comes, so that a mask can then move it to its first gap.
  const line = select === "end" && !hadFocus && is(el, "input") && el.selectionStart !== null ? el : null;
  line?.setSelectionRange(line.value.length, line.value.length);
  (host as HTMLElement).focus({ preventScroll: true });
  const focused = focusedElement();
  const double = focused && !isAlive(host) && kindOf(focused) !== "none" ? focused : null;
  if (double) return focus({ target: { by: "focus", value: "" }, select });
  if (!focused || !contains(host, focused)) {
    const blocked = isControl(roleOf(el)) && focused && !focused.matches("body");
    throw new Fault("unfocusable", blocked ? `${mention(el)}; the focus is on ${mention(focused)}` : mention(el));
  }
  const hasCaret = hadFocus || (line && line.selectionStart === line.selectionEnd);
  if (select === "all" || (select === "end" && !hasCaret)) place(el, select);
  return describe(el);
}

function place(el: Element, select: "all" | "end"): void {
  const selection = windowOf(el).getSelection();
  if (!is(el, "input") && !is(el, "textarea")) {
    selection?.selectAllChildren(el);
    if (select === "end") selection?.collapseToEnd();
    return;
  }
  el.select();
  if (select === "all") return;
  // Number and email fields have no selection range of their own.
  if (el.selectionStart === null) selection?.modify("move", "forward", "documentboundary");
  else el.setSelectionRange(el.value.length, el.value.length);
}

/** Sets a value past any framework's own setter, so that the framework sees the events as a person's. */
export function setValue({ target, text }: { target: Target; text: string }): null {
  const el = resolve(target);
  Reflect.set(Object.getPrototypeOf(el) as object, "value", text, el);
  announceChange(el);
  return null;
}

export function announceChange(el: Element): void {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Mirrors browser.toggle. */
export interface Toggle {
  element: Description;
  state: "checked" | "unchecked" | "mixed";
}

export function readToggle({ target }: { target: Target }): Toggle {
  const stateOf = (el: Element) =>
    checkedState(el) ?? (el.hasAttribute("aria-pressed") ? el.ariaPressed === "true" : null);
  const el = fieldIn(resolve(target), "input,[role],[aria-checked]", (each) => stateOf(each) !== null);
  const state = stateOf(el);
  if (state === null) throw new Fault("notToggle", mention(el));
  return { element: describe(el), state: state === "mixed" ? state : state ? "checked" : "unchecked" };
}

/** The file input that an element is or stands for; null if it can only be hoped to open a picker. */
export function fileInput({
  target,
}: {
  target: Target;
}): { element: Description; multiple: boolean; folders: boolean } | null {
  const el = fieldIn(resolve(target), "input", (each) => each.matches("input[type=file]"));
  if (!is(el, "input") || el.type !== "file") return null;
  if (isDisabled(el)) throw new Fault("disabled", mention(el));
  return { element: describe(el), multiple: el.multiple, folders: el.webkitdirectory };
}
