// What the page's fields hold that no reply may show. Go keeps the values, since a page can repeat them anywhere.

import { innerFields, isSecret } from "../aria/secrets";
import { is } from "../dom/tree";
import { FIELDS } from "./inner-fields";

/** Mirrors browser.heldValues. */
export interface Held {
  secrets: string[];
  /** Runs of digits, among which Go knows the card numbers. */
  numbers: string[];
}

const MAX_VALUES = 200;
const MAX_LENGTH = 20_000;

// The browser keeps these until the DOM changes, where a query would walk the whole page for every answer.
const inputs = document.getElementsByTagName("input");
const areas = document.getElementsByTagName("textarea");
const judged = new WeakMap<Element, { value: string; secret: boolean }>();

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
