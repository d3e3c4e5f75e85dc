import { labelsOf } from "../aria/labels";
import { givenName, nameOf } from "../aria/names";
import { FIELDS, roleOf } from "../aria/roles";
import { checkedState } from "../aria/states";
import { isRendered, isVisible } from "../dom/geometry";
import { bestMatches, fold, squeeze } from "../dom/text";
import { focusedElement, is, isAlive, isElement, isFrame, queryDeep, rootsUnder, shadowOf } from "../dom/tree";
import { Fault } from "../fault";
import { entryFor } from "../view/refs";
import { recover } from "./recover";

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

export function choose({ nth }: Target, matches: Element[]): Element {
  const el =
    nth === undefined ? (matches.find(isVisible) ?? matches[0]) : matches[nth < 0 ? matches.length + nth : nth];
  if (!el) throw new Fault("missing");
  return el;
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
      const candidates = queryDeep(document, `[${attribute}]`);
      return preferShown(candidates, (found) =>
        bestMatches(found, (el) => el.getAttribute(attribute) ?? "", value, strict),
      );
    }
  }
}

function allElements(): Element[] {
  return queryDeep(document, ":not(head,head *,script,style,option)");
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
  const el = isAlive(entry.node)
    ? (entry.node as Element)
    : entry.item && isAlive(entry.document) && recover(entry.item);
  if (!el) throw new Fault("stale");
  return el;
}

function checkingSyntax(query: () => Element[]): Element[] {
  try {
    return query();
  } catch {
    throw new Fault("selector");
  }
}

function byCSS(selector: string, everywhere: boolean): Element[] {
  const [first = "", ...inner] = selector.split(/>>>(?=(?:[^"]*"[^"]*")*[^"]*$)/);
  for (const step of inner) document.createDocumentFragment().querySelector(step);
  const light = [...document.querySelectorAll(first)];
  let found = light.some(isRendered) && !everywhere ? light : queryDeep(document, first);
  for (const step of inner) {
    const roots = found.flatMap((host) => (isFrame(host) ? host.contentDocument : shadowOf(host)) ?? []);
    found = roots.flatMap((root) => queryDeep(root, step));
  }
  return found;
}

function byXPath(path: string): Element[] {
  const result = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
  return nodes.flatMap((node) => (node && (isElement(node) ? node : node.parentElement)) ?? []);
}

/** The innermost elements that hold the text. */
function byText(text: string, exact = false): Element[] {
  const wanted = fold(text);
  const holders: Element[] = [];
  const textOf = (el: Element) => squeeze(is(el, "input") ? el.value : (el.textContent ?? ""));
  const descend = (el: Element): boolean => {
    if (el.matches("head,script,style,noscript,input") || !fold(textOf(el)).includes(wanted)) return false;
    const deeper = [...el.children].filter(descend);
    if (!deeper.length && isRendered(el)) holders.push(el);
    return true;
  };
  for (const root of rootsUnder(document)) {
    for (const el of root.children) descend(el);
    holders.push(...root.querySelectorAll("input[type=submit],input[type=button],input[type=reset]"));
  }
  return bestMatches(holders, textOf, text, exact);
}
