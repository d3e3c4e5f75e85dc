// A locator finds an element again on another day: by its role, its name, and the words that tell it from its namesakes.

import { shownName } from "../aria/describe";
import { roleOf } from "../aria/roles";
import { isRendered } from "../dom/geometry";
import { squeeze } from "../dom/text";
import { childrenOf, is, isElement, isForeignFrame, isText, parentOf, queryDeep } from "../dom/tree";
import { refFor } from "../view/refs";
import { resolve } from "./targets";

/** Mirrors browser.Locator. */
export interface Locator {
  role: string;
  name: string;
  within?: string;
  nth?: number;
  of?: number;
}

const RECORD = "li,tr,article,fieldset,[role=row],[role=listitem],[role=article]";
const HEADING = "h1,h2,h3,h4,h5,h6,legend,[role=heading]";
const MAX_WORDS_LENGTH = 80;
const MAX_TEXTS = 40;
const CROWD = 30;

const kindOf = (el: Element) => roleOf(el) || el.localName;
const nameFor = (el: Element) => shownName(el, roleOf(el));

/** A ref that names nothing is left to the action, which will say so. */
export function locatorsOf(refs: string[]): Record<string, Locator> {
  const found: Record<string, Locator> = {};
  for (const ref of refs) {
    try {
      found[ref] = locatorOf(resolve({ by: "ref", value: ref }));
    } catch {
      continue;
    }
  }
  return found;
}

function locatorOf(el: Element): Locator {
  const locator = { role: kindOf(el), name: nameFor(el) };
  const alike = innermost(lookalikes(el));
  const isNamesake = (each: Element) => kindOf(each) === locator.role && nameFor(each) === locator.name;
  // In a long list one namesake is proof enough, and naming them all would slow the action.
  const inCrowd = alike.length > CROWD && alike.some((each) => !el.contains(each) && isNamesake(each));
  const quick = inCrowd && tellingWords(el, alike, locator.name);
  if (quick) return { ...locator, within: quick };

  const rivals = isRendered(el) ? alike.filter(isRendered) : alike;
  const namesakes = rivals.filter(isNamesake);
  // A row's button may show only under the pointer, and is one of many all the same.
  if (namesakes.length < 2 && (alike.length === rivals.length || !el.closest(RECORD))) return locator;
  const within = tellingWords(el, namesakes, locator.name);
  if (within) return { ...locator, within };
  const nth = namesakes.findIndex((each) => el.contains(each)) + 1;
  return nth && namesakes.length > 1 ? { ...locator, nth, of: namesakes.length } : locator;
}

/** The first text that stands with the element and with none of the others. */
function tellingWords(el: Element, among: Element[], name: string): string | undefined {
  const areas = areasOf(among);
  const own = areas[among.findIndex((each) => el.contains(each))] ?? el;
  // textContent is quick, but blind to shadow roots.
  const sifts = among.length > CROWD && el.getRootNode() === document;
  return textsOf(own).find((words) => {
    if (words === name || words.length > MAX_WORDS_LENGTH || !/\p{L}/u.test(words)) return false;
    const lastWord = words.slice(words.lastIndexOf(" ") + 1);
    return !areas.some((area) => area !== own && (!sifts || area.textContent.includes(lastWord)) && says(area, words));
  });
}

/** This runs before every action on a ref, so it compares markup, and leaves names for the few that are left. */
function lookalikes(el: Element): Element[] {
  const role = roleOf(el);
  const selector = CSS.escape(el.localName) + (role ? `,[role="${CSS.escape(role)}"]` : "");
  const all = el.getRootNode() === document ? [...document.querySelectorAll(selector)] : queryDeep(document, selector);
  const caption = (each: Element) => each.getAttribute("aria-label") ?? each.textContent ?? "";
  const own = squeeze(caption(el));
  const [firstWord = ""] = own.split(" ", 1);
  return all.filter((each) => {
    if (!role && each.childElementCount !== el.childElementCount) return false;
    const text = caption(each);
    return text.includes(firstWord) && squeeze(text) === own;
  });
}

/** A wrapper has the text of what it wraps. The list is in page order. */
function innermost(elements: Element[]): Element[] {
  return elements.filter((el, index) => !el.contains(elements[index + 1] ?? null));
}

/** For each namesake, the largest part of the page that is its alone, up to its row or card. */
function areasOf(namesakes: Element[]): Element[] {
  const held = new Map<Element, number>();
  for (const el of namesakes) {
    for (let up = parentOf(el); up; up = parentOf(up)) {
      held.set(up, (held.get(up) ?? 0) + 1);
      if (held.get(up) === 3) break;
    }
  }
  return namesakes.map((el) => {
    const ownLength = el.textContent.trim().length;
    let area = el;
    for (let up = parentOf(el); up && held.get(up) === 1; up = parentOf(up)) {
      area = up;
      if (isOneOfMany(area) && area.textContent.trim().length > ownLength) break;
    }
    return area;
  });
}

function isOneOfMany(el: Element): boolean {
  const twin = (other: Element | null) => other?.localName === el.localName && other.className === el.className;
  return el.matches(RECORD) || (!!el.className && (twin(el.previousElementSibling) || twin(el.nextElementSibling)));
}

/** An area's first texts, with its heading's before them. What a person types is not among them. */
function textsOf(area: Element): string[] {
  const texts: string[] = [];
  const read = (node: Node) => {
    if (texts.length >= MAX_TEXTS) return;
    if (isText(node) && node.data.trim()) texts.push(squeeze(node.data));
    if (!isElement(node) || is(node, "script") || is(node, "style") || is(node, "textarea")) return;
    for (const child of childrenOf(node)) read(child);
  };
  const heading = area.querySelector(HEADING);
  if (heading) read(heading);
  read(area);
  return texts;
}

function says(area: Element, words: string): boolean {
  return textsOf(area).some((text) => fits(words, text));
}

/** A star stands for any text. */
function fits(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined || !text.startsWith(first)) return text === pattern;
  let at = first.length;
  for (const part of middle) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Mirrors browser.located. */
interface Located {
  refs: string[];
  /** The names of the other elements with the role. */
  others: string[];
  /** The frames in which only Go can look. */
  frames: string[];
}

export function locate({ role, name, within, nth, of }: Locator): Located {
  const all = queryDeep(document, "*");
  const withRole = all.filter((el) => kindOf(el) === role);
  const names = withRole.map(nameFor);
  const named = (test: (text: string) => boolean) => innermost(withRole.filter((_, at) => test(names[at] ?? "")));
  // A star may be the name's own, as in "Email *".
  const exact = named((text) => text === name);
  const namesakes = exact.length ? exact : named((text) => fits(name, text));
  const pick = (among: Element[]) => {
    if (nth) return among.length === of ? among.slice(nth - 1, nth) : [];
    const areas = within ? areasOf(among) : [];
    return among.filter((el, index) => !within || says(areas[index] ?? el, within));
  };
  const shown = namesakes.filter(isRendered);
  // Where the count has changed, a place in the order says nothing, so each could be the one.
  const found = [pick(shown), pick(namesakes), nth && shown.length > 1 ? shown : []].find((each) => each.length) ?? [];
  return {
    refs: found.slice(0, 2).map((el) => refFor(el)),
    others: [...new Set(names.filter((_, at) => isRendered(withRole[at] as Element)))].slice(0, 8),
    frames: all.filter((el) => isForeignFrame(el) && isRendered(el)).map((el) => refFor(el)),
  };
}
