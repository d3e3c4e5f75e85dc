// What the page's fields hold that no reply may show. Go keeps the values, since a page can repeat them anywhere.

import { innerFields, isSecret } from "../aria/secrets";
import { is, isElement, rootsUnder } from "../dom/tree";
import { observe, takeArrivals } from "../watch/mutations";
import { askProbe } from "../watch/probe-client";

/** Mirrors browser.heldValues. */
export interface Held {
  secrets: string[];
  /** Runs of digits, among which Go knows the card numbers. */
  numbers: string[];
}

const FIELDS = "input:not([type=hidden],[type=checkbox],[type=radio]),textarea,[contenteditable]";
const MAX_VALUES = 200;
const MAX_LENGTH = 20_000;

// The browser keeps these until the DOM changes, where a query would walk the whole page for every answer.
const inputs = document.getElementsByTagName("input");
const areas = document.getElementsByTagName("textarea");
const judged = new WeakMap<Element, { value: string; secret: boolean }>();

/** The count of shadow roots at the last search; null if the next one must cover the whole page. */
let searchedWith: number | null = null;

const unlistedIn = (node: Node) => (node.getRootNode() === document ? "[contenteditable]" : FIELDS);

/** Finds the fields that no snapshot has met, for `heldValues`. */
export function meetInnerFields(): null {
  // A shadow root is attached without a mutation, and so is a frame's next document.
  const roots = askProbe(window, "peek")?.shadowRoots ?? null;
  const arrivals = takeArrivals();
  const parts = arrivals && roots !== null && roots === searchedWith ? arrivals : [document];
  // The parser attaches shadow roots too, also to a host that has been searched.
  searchedWith = document.readyState === "loading" ? null : roots;
  for (const part of parts) {
    if (isElement(part) && part.matches(unlistedIn(part))) innerFields.add(part);
    for (const root of rootsUnder(part)) {
      if (!isElement(root as Node)) observe(root as Document | ShadowRoot);
      if (root.nodeType === 9 && root !== document) searchedWith = null;
      for (const field of root.querySelectorAll(unlistedIn(root))) innerFields.add(field);
    }
  }
  return null;
}

export function heldValues(): Held | undefined {
  const held: Held = { secrets: [], numbers: [] };
  for (const field of innerFields) if (!field.isConnected || !field.matches(FIELDS)) innerFields.delete(field);
  for (const field of [...inputs, ...areas, ...innerFields]) {
    const value = (is(field, "input") || is(field, "textarea") ? field.value : field.textContent).slice(0, MAX_LENGTH);
    if (!value || !field.matches(FIELDS)) continue;
    let verdict = judged.get(field);
    if (verdict?.value !== value) judged.set(field, (verdict = { value, secret: isSecret(field) }));
    if (verdict.secret || field.matches("[type=password]")) held.secrets.push(value);
    else if (held.numbers.length < MAX_VALUES) held.numbers.push(...(value.match(/\d[\d -]{12,60}\d/g) ?? []));
  }
  held.secrets.splice(MAX_VALUES);
  return held.secrets.length + held.numbers.length ? held : undefined;
}
