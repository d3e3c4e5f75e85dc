import { mention } from "../aria/describe";
import { HIDDEN_VALUE, isSecret } from "../aria/secrets";
import { isDisabled, rawValue } from "../aria/states";
import { readToggle, textFieldIn } from "../act/fields";
import { matchesOf, resolve, type Target } from "../act/targets";
import { isRendered, isVisible, outOfFrame, type Point } from "../dom/geometry";
import { searched } from "../dom/scope";
import { fold } from "../dom/text";
import { childrenOf, frameOf, isElement, isFrame, isText, rootsUnder, shadowOf, windowOf } from "../dom/tree";
import { Fault } from "../fault";

interface Request {
  target: Target;
  name: string;
}

export function text({ target }: Request): string {
  const el = resolve(target);
  const shown = renderedText(el).trim();
  return shown && isSecret(el) ? HIDDEN_VALUE : shown;
}

// innerText stops at shadow roots, slots and frames, so it is used only below the last of them.
function renderedText(el: Element): string {
  const crossing = new Set<Element>();
  const mark = (each: Element): boolean => {
    const inner = isFrame(each) ? [...(each.contentDocument?.children ?? [])] : [...childrenOf(each)].filter(isElement);
    const crosses = inner.filter(mark).length > 0 || isFrame(each) || !!shadowOf(each) || each.localName === "slot";
    if (crosses) crossing.add(each);
    return crosses;
  };
  const read = (node: Node): string => {
    if (isText(node)) return node.data.replace(/\s+/g, " ");
    if (!isElement(node) || (node !== el && !isRendered(node))) return "";
    const children = isFrame(node) ? (node.contentDocument?.children ?? []) : childrenOf(node);
    const inner = crossing.has(node)
      ? [...children].map(read).join("")
      : ((node as HTMLElement).innerText ?? node.textContent);
    return /^(inline|contents)/.test(getComputedStyle(node).display) ? inner : `\n${inner}\n`;
  };
  const flat = !isFrame(el) && [...rootsUnder(el)].length === 1 && !el.querySelector("slot");
  if (flat || !mark(el)) return read(el);
  return read(el).replace(/ *\n[ \n]*/g, "\n");
}

export function hasText({ name }: Request): boolean {
  return fold(renderedText(searched().body ?? searched().documentElement)).includes(fold(name));
}

export function html({ target }: Request): string {
  return scrubbed(resolve(target)).innerHTML;
}

export function documentHTML(): string {
  return (document.doctype ? `<!DOCTYPE ${document.doctype.name}>` : "") + scrubbed(document.documentElement).outerHTML;
}

/** The element, or a copy without the values of its secret fields. The copy's document loads and runs nothing. */
function scrubbed(el: Element): Element {
  const fieldsOf = (root: Element) => [root, ...root.querySelectorAll("input,textarea")];
  const secret = fieldsOf(el).map(isSecret);
  if (!secret.includes(true)) return el;
  const copy = document.implementation.createHTMLDocument().importNode(el, true);
  for (const field of fieldsOf(copy).filter((_, index) => secret[index])) {
    if (field.getAttribute("value")) field.setAttribute("value", HIDDEN_VALUE);
    if (field.textContent) field.textContent = HIDDEN_VALUE;
  }
  return copy;
}

export function value({ target }: Request): string {
  const found = resolve(target);
  const el = rawValue(found) === null ? textFieldIn(found) : found;
  const held = rawValue(el);
  if (held === null && !el.matches("[role=combobox],option,button")) throw new Fault("noValue", mention(el));
  return held && isSecret(el) ? HIDDEN_VALUE : (held ?? el.getAttribute("value") ?? renderedText(el).trim());
}

export function attribute({ target, name }: Request): string | null {
  const el = resolve(target);
  const held = el.getAttribute(name);
  return held && isSecret(el) && (name.toLowerCase() === "value" || held === rawValue(el)) ? HIDDEN_VALUE : held;
}

export function link({ target }: Request): string {
  const el = resolve(target).closest("[href]");
  return el ? new URL(el.getAttribute("href") ?? "", el.baseURI).href : "";
}

export function count({ target }: Request): number {
  return matchesOf(target, true).length;
}

function inWindow(el: Element, point: Point): Point {
  const frame = frameOf(windowOf(el));
  return frame ? inWindow(frame, outOfFrame(frame, point)) : point;
}

export function box({ target }: Request) {
  const el = resolve(target);
  const { x, y, width, height } = el.getBoundingClientRect();
  return { ...inWindow(el, { x, y }), width, height };
}

/** Where a frame's own coordinates begin. */
export function frameCorner({ target }: Request): Point {
  const frame = resolve(target);
  return inWindow(frame, outOfFrame(frame, { x: 0, y: 0 }));
}

export function styles({ target }: Request): Record<string, string> {
  const style = getComputedStyle(resolve(target));
  return Object.fromEntries([...style].map((name) => [name, style.getPropertyValue(name)]));
}

export function visible({ target }: Request): boolean {
  return isVisible(resolve(target));
}

export function enabled({ target }: Request): boolean {
  return !isDisabled(resolve(target));
}

export function checked(request: Request): boolean {
  return readToggle(request).state === "checked";
}

export function readyState(): string {
  return document.readyState;
}
