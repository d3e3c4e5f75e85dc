// Decides what one element is to a snapshot, and how its content is read.

import { contentName, givenName, hintName } from "../aria/names";
import { CELLS, CONTROL_SELECTOR, FIELDS, isEditor, NAMED_ONLY, PRESSABLE, roleOf, SCOPES } from "../aria/roles";
import { checkedState, shownValue, statesOf } from "../aria/states";
import { isRendered } from "../dom/geometry";
import { fold, shorten } from "../dom/text";
import { is, shadowOf } from "../dom/tree";
import { type Item, newItem } from "./item";

/** "controls" is for content whose text is already in a name. */
export type Content = "all" | "controls" | "none";

export interface Reading {
  item: Item | null;
  content: Content;
}

const WRAPPER: Reading = { item: null, content: "all" };
const NOTHING: Reading = { item: null, content: "none" };
const MAX_NAME = 500;

/** `pointer`: the element turns the cursor into a hand, and its parent does not. */
export function classify(el: Element, tag: string, pointer: boolean, parent: Item, urls: boolean): Reading {
  if (tag === "label") {
    const reading = classifyLabel(el as HTMLLabelElement, parent);
    if (reading) return reading;
  }
  const role = roleOf(el, tag);
  if (PRESSABLE.has(role)) return pressable(el, role, parent, urls);
  if (FIELDS.has(role)) return field(el, role, parent);

  const marked = el.hasAttributes();
  const clickable =
    tag !== "body" &&
    tag !== "html" &&
    (pointer || (marked && (hasHandler(el) || (!SCOPES.has(role) && takesTab(el)))));
  if (!role && !clickable) return WRAPPER;
  const name = givenName(el) || (role === "heading" || CELLS.has(role) ? "" : hintName(el));
  const url = urls && is(el, "img") ? el.currentSrc || el.src : "";
  const silent = !role || (NAMED_ONLY.has(role) && !name && !url);
  if (silent && !clickable) return tag === "img" ? NOTHING : WRAPPER;

  const item = newItem(silent ? "clickable" : role, el, parent);
  item.name = name;
  item.url = url;
  item.kind = clickable ? "control" : SCOPES.has(role) || tag === "img" ? "scope" : "plain";
  if (role === "heading" || marked) item.states = statesOf(el, role);
  if (role === "progressbar" || role === "meter") item.text = shownValue(el);
  if (role === "img" && name && tag !== "img") return { item: withVisibleText(item, el), content: "controls" };
  return { item, content: tag === "video" || tag === "audio" ? "none" : "all" };
}

function hasHandler(el: Element): boolean {
  return el.hasAttribute("onclick") || el.getAttribute("draggable") === "true";
}

// Empty tab stops are the sentinels of focus traps.
function takesTab(el: Element): boolean {
  return el.getAttribute("tabindex") === "0" && el.firstChild !== null;
}

function classifyLabel(label: HTMLLabelElement, parent: Item): Reading | null {
  const control = label.control;
  if (!control) return null;
  if (isRendered(control)) {
    return control.matches("[aria-label],[aria-labelledby]") ? WRAPPER : { item: null, content: "controls" };
  }
  // A styled checkbox or file picker: the label is all that can be seen of it.
  if (checkedState(control) === null && !control.matches("[type=file]")) return null;
  const item = controlItem(control, roleOf(control), parent);
  item.name = contentName(label) || givenName(control);
  item.text = shownValue(control);
  return { item, content: "controls" };
}

function controlItem(el: Element, role: string, parent: Item): Item {
  const item = newItem(role, el, parent);
  item.kind = "control";
  item.states = statesOf(el, role);
  return item;
}

function pressable(el: Element, role: string, parent: Item, urls: boolean): Reading {
  const item = controlItem(el, role, parent);
  if (urls && is(el, "a") && typeof el.href === "string") item.url = el.href;
  item.name = givenName(el);
  if (is(el, "input")) item.text = shownValue(el);
  else if (item.name) withVisibleText(item, el);
  else item.name = contentName(el) || hintName(el);
  if (item.name.length > MAX_NAME || item.text.length > MAX_NAME) {
    item.name = shorten(item.name, 80);
    item.text = "";
    return { item, content: "all" };
  }
  const nested =
    shadowOf(el) ?? (el.firstElementChild && el.querySelector(urls ? `img,${CONTROL_SELECTOR}` : CONTROL_SELECTOR));
  return { item, content: nested ? "controls" : "none" };
}

/** An author's name can hide what the element shows. */
function withVisibleText(item: Item, el: Element): Item {
  const shown = contentName(el);
  if (!fold(item.name).includes(fold(shown))) item.text = shown;
  return item;
}

function field(el: Element, role: string, parent: Item): Reading {
  const item = controlItem(el, role, parent);
  item.name = givenName(el) || hintName(el);
  item.text = shownValue(el);
  const placeholder = el.getAttribute("placeholder")?.trim();
  if (placeholder && !item.text && placeholder !== item.name)
    item.states.push(`placeholder=${JSON.stringify(placeholder)}`);
  if (is(el, "input") || is(el, "textarea") || is(el, "select")) return { item, content: "none" };
  return { item, content: isEditor(el) || item.text ? "controls" : "all" };
}

/** The options of a <select>. They have no refs: `select` takes their labels. */
export function optionsOf(select: HTMLSelectElement, parent: Item, most: number): Item[] {
  const options = [...select.options].filter((option) => !option.hidden);
  const items = options.slice(0, most).map((option) => {
    const item = newItem("option", option, parent);
    item.name = option.label;
    if (option.disabled) item.states.push("disabled");
    return item;
  });
  if (options.length > most)
    items.push(newItem("text", select.lastChild ?? select, parent, `… ${options.length - most} more options`));
  return items;
}
