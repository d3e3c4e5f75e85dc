import { is } from "../dom/tree";
import { givenName } from "./names";
import words from "./secret-words.json";

export const HIDDEN_VALUE = "[hidden]";

const SECRET_AUTOCOMPLETE = /\b(current-password|new-password|one-time-code|cc-number|cc-csc)\b/i;
// Go reads the same words, to judge a prompt.
const SECRET_WORDS = new RegExp(words.secret.join("|"), "i");
/** Phrases that are about a secret without asking for one. */
const HARMLESS_WORDS = new RegExp(words.harmless.join("|"), "gi");
const TEXT_TYPES = /^(text|tel|number|hidden|textarea)$/;
const MIN_CODE_BOXES = 4;
const MAX_CODE_BOXES = 10;
const MAX_CAPTION = 300;

// A "show password" button turns the field into a text field; its value stays a secret.
const oncePasswords = new WeakSet<Element>();

/** The editors, and the fields in shadow roots and frames, that have been judged. The document lists none of them. */
export const innerFields = new Set<Element>();

/** Whether a label, an id or a field name speaks of a secret. */
export function namesSecret(text: string): boolean {
  const spaced = text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_\-.[\]]+/g, " ");
  return SECRET_WORDS.test(spaced.replace(HARMLESS_WORDS, ""));
}

/** Whether a field is meant for a password, a card number, a one-time code or a private key, or holds such a key. */
export function isSecret(el: Element): boolean {
  if (!is(el, "input") && !is(el, "textarea")) {
    if (!(el as HTMLElement).isContentEditable) return false;
    innerFields.add(el);
    return namesSecret(givenName(el));
  }
  if (el.getRootNode() !== document) innerFields.add(el);
  if (el.type === "password") oncePasswords.add(el);
  if (oncePasswords.has(el) || SECRET_AUTOCOMPLETE.test(el.getAttribute("autocomplete") ?? "")) return true;
  if (!TEXT_TYPES.test(el.type)) return false;
  if (el.value.includes("PRIVATE KEY-----")) return true;
  if (/^(disc|circle|square)$/.test(getComputedStyle(el).getPropertyValue("-webkit-text-security"))) return true;
  return [el.name, el.id, el.placeholder, givenName(el)].some(namesSecret) || (el.maxLength === 1 && isInCodeRow(el));
}

/** The boxes of a one-time code have no label each: what the row is for stands around it, or on its first box. */
function isInCodeRow(box: Element): boolean {
  const boxesIn = (el: Element) => [...el.querySelectorAll("input[maxlength='1']")];
  let row = box.parentElement;
  while (row && boxesIn(row).length < MIN_CODE_BOXES) row = row.parentElement;
  const boxes = row ? boxesIn(row) : [];
  if (boxes.length > MAX_CODE_BOXES) return false;
  if (boxes.some((each) => SECRET_AUTOCOMPLETE.test(each.getAttribute("autocomplete") ?? ""))) return true;
  for (let around = row; around && around.innerText.length <= MAX_CAPTION; around = around.parentElement) {
    if ([around.innerText, around.id, givenName(around)].some(namesSecret)) return true;
  }
  return false;
}
