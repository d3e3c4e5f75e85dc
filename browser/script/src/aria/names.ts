// The accessible name (https://www.w3.org/TR/accname/), with Chromium's choices where the standard leaves room.

import { isRendered } from "../dom/geometry";
import { styleOf } from "../dom/styles";
import { squeeze } from "../dom/text";
import { childrenOf, elementsById, is, isElement, isText } from "../dom/tree";
import { internalsOf } from "../watch/probe-client";
import { labelsOf } from "./labels";
import { PRESSABLE } from "./roles";
import { isSecret } from "./secrets";

const BUTTON_CAPTIONS = new Map([
  ["submit", "Submit"],
  ["image", "Submit"],
  ["reset", "Reset"],
  ["file", "Choose File"],
  ["button", ""],
]);
const CAPTION_TAGS = new Map([
  ["fieldset", "legend"],
  ["table", "caption"],
  ["svg", "title"],
]);
/** A tree item is not named after the items below it. */
const NESTED_WIDGETS = new Set(["group", "menu", "tree", "listbox", "dialog"]);
const MAX_DEPTH = 100;

interface Walk {
  /** The element being named, which is no part of its own label. */
  subject: Element;
  /** A hidden element that aria-labelledby points at still gives its text. */
  withHidden: boolean;
  /** The walk has followed an aria-labelledby. */
  borrowed?: boolean;
}

export function nameOf(el: Element, role: string): string {
  return givenName(el) || (PRESSABLE.has(role) || role === "heading" ? contentName(el) : "") || hintName(el);
}

/** The name that the author gave, by ARIA or by HTML's own means. */
export function givenName(el: Element): string {
  if (!el.hasAttribute("aria-labelledby")) return ownLabel(el);
  const labelled = elementsById(el, "aria-labelledby").map((source) =>
    source === el
      ? ownLabel(el) || contentName(el)
      : textOf(source, { subject: el, withHidden: !isRendered(source), borrowed: true }, 0),
  );
  return squeeze(labelled.join(" ")) || ownLabel(el);
}

function ownLabel(el: Element): string {
  const tag = el.localName;
  const aria = el.getAttribute("aria-label") ?? (tag.includes("-") ? internalsOf(el)?.ariaLabel : null);
  if (aria?.trim()) return squeeze(aria);
  let labels = "";
  for (const label of labelsOf(el, tag)) labels += ` ${textOf(label, { subject: el, withHidden: false }, 0)}`;
  return squeeze(labels) || squeeze(nativeLabel(el, tag));
}

function nativeLabel(el: Element, tag: string): string {
  if (tag === "img" || tag === "area") return el.getAttribute("alt") ?? "";
  if (tag === "optgroup" || tag === "option") return el.getAttribute("label") ?? "";
  if (is(el, "input")) {
    const caption = BUTTON_CAPTIONS.get(el.type);
    if (el.type === "file") return el.multiple ? "Choose Files" : "Choose File";
    return caption === undefined
      ? ""
      : (el.getAttribute("alt") ?? el.getAttribute("value") ?? ((el.type === "image" && el.title) || caption));
  }
  const captionTag = CAPTION_TAGS.get(tag);
  const caption = captionTag && el.querySelector(`:scope > ${captionTag}`);
  if (!caption || el.getAttribute("aria-hidden") === "true") return "";
  return tag === "svg" ? (caption.textContent ?? "") : contentName(caption);
}

export function hintName(el: Element): string {
  if (!el.hasAttributes()) return "";
  return squeeze(
    el.getAttribute("title") || el.getAttribute("placeholder") || el.getAttribute("aria-placeholder") || "",
  );
}

export function contentName(el: Element): string {
  return squeeze(contentOf(el, { subject: el, withHidden: false }, 0, true, styleOf(el).textTransform));
}

function contentOf(el: Element, walk: Walk, depth: number, visible: boolean, transform: string): string {
  let text = "";
  for (const child of childrenOf(el)) {
    if (isText(child)) text += visible ? transformed(child.data, transform) : "";
    else if (isElement(child) && !NESTED_WIDGETS.has(child.getAttribute("role") ?? "")) {
      text += textOf(child, walk, depth + 1);
    }
  }
  return generated(el, "::before") + text + generated(el, "::after");
}

/** A name has the capitals that a person sees. */
function transformed(text: string, transform: string): string {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize" ? text.replace(/(^|[\s-])\S/g, (initial) => initial.toUpperCase()) : text;
}

function textOf(el: Element, walk: Walk, depth: number): string {
  const tag = el.localName;
  if (el === walk.subject || depth > MAX_DEPTH || tag === "style" || tag === "script") return "";
  if (tag === "br" || tag === "wbr") return " ";
  const style = styleOf(el);
  const display = style.display;
  const hidden = display === "none" || (depth > 0 && el.getAttribute("aria-hidden") === "true");
  if (hidden && !walk.withHidden) return "";
  const stated =
    embeddedValue(el) ??
    (borrowedName(el, walk, depth) || el.getAttribute("aria-label")?.trim() || nativeLabel(el, tag));
  if (stated) return ` ${stated} `;
  if (tag === "select" || tag === "textarea") return " ";
  const content = contentOf(el, walk, depth, walk.withHidden || style.visibility === "visible", style.textTransform);
  if (tag === "q") return `“${content}”`;
  if (!content.trim() && el.hasAttribute("title") && el.getAttribute("alt") !== "") return ` ${hintName(el)} `;
  return display === "inline" || display === "contents" ? content : ` ${content} `;
}

/** A part of a name may point elsewhere for its text, but what is pointed at may not. */
function borrowedName(el: Element, walk: Walk, depth: number): string {
  if (walk.borrowed || !el.hasAttribute("aria-labelledby")) return "";
  const inner = (source: Element) => ({ subject: walk.subject, withHidden: !isRendered(source), borrowed: true });
  return elementsById(el, "aria-labelledby")
    .map((source) => textOf(source, inner(source), depth))
    .join(" ")
    .trim();
}

let judgingSecret = false;

/** A field inside a label stands for its value. */
function embeddedValue(el: Element): string | null {
  if (is(el, "select")) return el.selectedOptions[0]?.label ?? "";
  const typed = is(el, "textarea") || (is(el, "input") && !BUTTON_CAPTIONS.has(el.type));
  if (!typed || /^(checkbox|radio)$/.test(el.type)) return null;
  // Judging a field reads its name, and two fields can label each other.
  if (judgingSecret) return "";
  judgingSecret = true;
  try {
    return isSecret(el) ? "" : el.value;
  } finally {
    judgingSecret = false;
  }
}

/** The text of a pseudo-element: its alternative text if it has one, else its strings. */
function generated(el: Element, pseudo: "::before" | "::after"): string {
  const style = styleOf(el, pseudo);
  const content = style.content;
  if (!content.includes('"') || style.display === "none") return "";
  const tokens: string[] = content.match(/url\("[^"]*"\)|"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const strings = tokens.slice(tokens.indexOf("/") + 1).filter((token) => token.startsWith('"'));
  const text = strings.map((token) => token.slice(1, -1).replace(/\\a ?/g, " ").replace(/\\(.)/g, "$1")).join("");
  // Private-use characters are icons, and mean nothing outside their font.
  const spoken = text.replace(/[\ue000-\uf8ff]/g, "");
  return style.display === "inline" ? spoken : ` ${spoken} `;
}
