import { labelsOf } from "../aria/labels";
import { contentName, givenName, nameOf } from "../aria/names";
import { CONTROL_SELECTOR, FIELDS, isControl, roleOf } from "../aria/roles";
import { checkedState } from "../aria/states";
import { isRendered, isVisible } from "../dom/geometry";
import { searched } from "../dom/scope";
import { bestMatches, fold, squeeze } from "../dom/text";
import { closest, contains, focusedElement, is, isAlive, isElement, isText, queryDeep, rootsUnder } from "../dom/tree";
import { Fault } from "../fault";
import { openModal } from "../view/modal";
import { entryFor } from "../view/refs";
import { isReused, recover } from "./recover";
import { byCSS } from "./selectors";

/** Mirrors browser.locator. */
export interface Target {
  by:
    | "ref"
    | "focus"
    | "css"
    | "xpath"
    | "text"
    | "label"
    | "aria"
    | "role"
    | "placeholder"
    | "alt"
    | "title"
    | "name"
    | "testid";
  value: string;
  /** The accessible name, with `role`. */
  name?: string;
  exact?: boolean;
  /** Which match is meant; -1 for the last. */
  nth?: number;
}

/** The element that is meant: of several matches, the first that can be seen. */
export function resolve(target: Target): Element {
  return choose(target, matchesOf(target));
}

export function choose({ by, nth }: Target, matches: Element[]): Element {
  const el = nth === undefined ? likeliest(by, matches) : matches[nth < 0 ? matches.length + nth : nth];
  if (!el) throw new Fault("missing");
  // Go asks for this element again by its ref, which must not be one that its earlier row had.
  if (by !== "ref") isReused(el);
  return el;
}

/** Words mean what is in an open dialog before what is behind it, and a control before a heading. */
function likeliest(by: Target["by"], matches: Element[]): Element | undefined {
  if (by === "css" || by === "xpath" || matches.length < 2) return matches.find(isVisible) ?? matches[0];
  const modal = openModal();
  const shown = matches.filter(isVisible);
  const inModal = modal ? shown.filter((el) => contains(modal, el)) : [];
  const usable = inModal.length ? inModal : shown;
  return usable.find((el) => closest(el, (each) => isControl(roleOf(each)))) ?? usable[0] ?? matches[0];
}

/** `everywhere` goes on into shadow roots and frames even when the document itself has a match. */
export function matchesOf(target: Target, everywhere = false): Element[] {
  const { by, value, exact } = target;
  switch (by) {
    case "ref":
      return [byRef(value)];
    case "focus":
      return [focusedElement() ?? document.documentElement];
    case "css":
      return checkingSyntax(() => byCSS(value, everywhere));
    case "xpath":
      return checkingSyntax(() => byXPath(value));
    case "text":
      return byText(value, exact);
    case "label":
      return preferShown(allElements().filter(isLabelled), (found) => bestMatches(found, givenName, value, exact));
    case "aria":
      return preferShown(allElements(), (found) => bestMatches(found, (el) => nameOf(el, roleOf(el)), value, exact));
    case "role": {
      const withRole = allElements().filter(
        (el) => roleOf(el) === fold(value).replace(/^image$/, "img") && isRendered(el),
      );
      return target.name ? bestMatches(withRole, (el) => nameOf(el, roleOf(el)), target.name, exact) : withRole;
    }
    default: {
      const attribute = by === "testid" ? "data-testid" : by;
      const strict = exact || by === "testid" || by === "name";
      const candidates = queryDeep(searched(), `[${attribute}]`);
      return preferShown(candidates, (found) =>
        bestMatches(found, (el) => el.getAttribute(attribute) ?? "", value, strict),
      );
    }
  }
}

function allElements(): Element[] {
  return queryDeep(searched(), ":not(head,head *,script,style,option)");
}

// An exact match that is hidden must not win over a looser one that can be used.
function preferShown(candidates: Element[], match: (among: Element[]) => Element[]): Element[] {
  const shown = match(candidates.filter(isRendered));
  return shown.length ? shown : match(candidates);
}

function isLabelled(el: Element): boolean {
  return (
    FIELDS.has(roleOf(el)) || checkedState(el) !== null || labelsOf(el).length > 0 || el.hasAttribute("aria-label")
  );
}

function byRef(ref: string): Element {
  const entry = entryFor(ref);
  if (!entry) throw new Fault("stale");
  if (entry.isCursor) throw new Fault("cursor");
  const own = entry.node as Element;
  if (isAlive(own) && !entry.retired && !isReused(own)) return own;
  const old = entry.retired ? entry.shown : entry.item;
  const el = old && isAlive(entry.document) && recover(old, entry.retired);
  if (el) isReused(el);
  if (!el) throw new Fault("stale");
  return el;
}

function checkingSyntax(query: () => Element[]): Element[] {
  try {
    return query();
  } catch (error) {
    throw error instanceof Fault ? error : new Fault("selector");
  }
}

function byXPath(path: string): Element[] {
  const result = searched().evaluate(path, searched(), null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
  return nodes.flatMap((node) => (node && (isElement(node) ? node : node.parentElement)) ?? []);
}

/** The innermost elements that hold the text. */
function byText(text: string, exact = false): Element[] {
  const wanted = fold(text);
  const holders: Element[] = [];
  const hosts: Element[] = [];
  const textOf = (el: Element) => squeeze(is(el, "input") ? el.value : (el.textContent ?? ""));
  const descend = (el: Element): boolean => {
    if (el.matches("head,script,style,noscript,input") || !fold(textOf(el)).includes(wanted)) return false;
    const deeper = [...el.children].filter(descend);
    if (!deeper.length && isRendered(el)) holders.push(el);
    return true;
  };
  for (const root of rootsUnder(searched())) {
    for (const el of root.children) descend(el);
    const bare = [...root.childNodes].find((node) => isText(node) && fold(node.data).includes(wanted));
    if (bare && "host" in root) hosts.push(root.host as Element);
    holders.push(...root.querySelectorAll("input[type=submit],input[type=button],input[type=reset]"));
  }
  const found = bestMatches(holders, textOf, text, exact);
  if (found.length) return found;
  // What is shown can differ from the markup: a part may be hidden, slotted or drawn by a style.
  return bestMatches(
    [...hosts, ...queryDeep(searched(), CONTROL_SELECTOR)].filter(isRendered),
    contentName,
    text,
    exact,
  );
}
