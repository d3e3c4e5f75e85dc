import { closest, is } from "../dom/tree";
import { internalsOf } from "../watch/probe-client";
import { HIDDEN_VALUE, isSecret } from "./secrets";

/** Input types whose value has a fixed format, and is picked rather than typed. */
export const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;
export const UNTYPED_TYPES = /^(checkbox|radio|button|submit|reset|image|file|hidden)$/;

const FLAGS = ["expanded", "selected", "pressed", "required", "readonly", "invalid", "busy", "current", "modal"];

export function isDisabled(el: Element): boolean {
  return closest(el, (each) => each.matches(":disabled:not(fieldset),[aria-disabled=true]")) !== null;
}

/** null for an element that cannot be checked. */
export function checkedState(el: Element): boolean | "mixed" | null {
  if (is(el, "input") && (el.type === "checkbox" || el.type === "radio"))
    return el.indeterminate ? "mixed" : el.checked;
  const stated = el.getAttribute("aria-checked") ?? (el.localName.includes("-") ? internalsOf(el)?.ariaChecked : null);
  if (stated) return stated === "mixed" ? "mixed" : stated === "true";
  return /^(checkbox|radio|switch)$/.test(el.getAttribute("role") ?? "") ? false : null;
}

/** The states that differ from the default. */
export function statesOf(el: Element, role: string): string[] {
  const states: string[] = [];
  if (role === "heading") states.push(`level=${parseInt(el.getAttribute("aria-level") ?? el.localName.slice(1)) || 2}`);
  if (el.matches(":disabled,[aria-disabled=true]")) states.push("disabled");
  const checked = checkedState(el);
  if (checked) states.push(checked === "mixed" ? "checked=mixed" : "checked");
  for (const attribute of el.getAttributeNames()) {
    const flag = attribute.startsWith("aria-") ? attribute.slice(5) : "";
    const value = flag && el.getAttribute(attribute);
    if (FLAGS.includes(flag) && value && value !== "false") states.push(flag);
    else if (flag === "expanded" && value === "false") states.push("collapsed");
    else if (flag === "sort" && (value === "ascending" || value === "descending")) states.push(value);
    else if (attribute === "required" || attribute === "readonly") states.push(attribute);
  }
  if (el.localName === "summary") states.push(el.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  if (is(el, "option") && el.selected) states.push("selected");
  if (is(el, "input")) {
    if (/^(password|file)$/.test(el.type) || (PICKED_TYPES.test(el.type) && role !== "slider")) states.push(el.type);
    if (el.matches(":user-invalid")) states.push("invalid");
  }
  return states.length > 1 ? [...new Set(states)] : states;
}

/** What a field holds, secret or not. null for an element that has no value. */
export function rawValue(el: Element): string | null {
  if (is(el, "input") || is(el, "textarea") || is(el, "select")) return el.value;
  if ((el as HTMLElement).isContentEditable) return editorText(el as HTMLElement);
  if (is(el, "progress") || is(el, "meter") || is(el, "output")) return String(el.value);
  return el.getAttribute("aria-valuetext") ?? el.getAttribute("aria-valuenow");
}

// innerText puts two line breaks between paragraphs, and one after an empty editor's placeholder <br>.
function editorText(el: HTMLElement): string {
  const blocks = [...el.children] as HTMLElement[];
  const lined = blocks.length === el.childNodes.length && blocks.every((block) => /^(p|div)$/.test(block.localName));
  const lines = (lined ? blocks : [el]).map((block) => block.innerText.replace(/\n$/, ""));
  return lines.join("\n").replace(/\u00a0/g, " ");
}

/** The value as a snapshot shows it. */
export function shownValue(el: Element): string {
  if (is(el, "select")) return [...el.selectedOptions].map((option) => option.label).join(", ");
  if (is(el, "input") && el.type === "file") return [...(el.files ?? [])].map((file) => file.name).join(", ");
  if (is(el, "input") && UNTYPED_TYPES.test(el.type)) return "";
  const value = rawValue(el) ?? "";
  return value && isSecret(el) ? HIDDEN_VALUE : value;
}
