import { is } from "../dom/tree";
import { givenName } from "./names";

export const HIDDEN_VALUE = "[hidden]";

const SECRET_AUTOCOMPLETE = /\b(current-password|new-password|one-time-code|cc-number|cc-csc)\b/i;
const SECRET_WORDS = new RegExp(
  "\\b(" +
    "pass ?(word|wd|code|phrase)|pwd|pin(?! ?code)|t?otp|2fa|mfa|cvv2?|cvc2?|csc|" +
    "(card|cc) ?(number|num|no)|(one time|verification|security|authentication|authenticator|recovery|backup|sms|login) code|" +
    "(private|secret) key|(seed|recovery) phrase" +
    ")\\b",
  "i",
);
/** Fields that are about a secret without holding one. */
const HARMLESS_WORDS = /\b(hint|e ?mail|user ?name|search|(loyalty|library|gift|membership) card)\b/i;
const TEXT_TYPES = /^(text|tel|number|hidden|textarea)$/;

// A "show password" button turns the field into a text field; its value stays a secret.
const oncePasswords = new WeakSet<Element>();

/** Whether a label, an id or a field name speaks of a secret. */
export function namesSecret(text: string): boolean {
  const spaced = text.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_\-.[\]]+/g, " ");
  return SECRET_WORDS.test(spaced) && !HARMLESS_WORDS.test(spaced);
}

/** Whether a field is meant for a password, a card number, a one-time code or a private key. */
export function isSecret(el: Element): boolean {
  if (!is(el, "input") && !is(el, "textarea")) return false;
  if (el.type === "password") oncePasswords.add(el);
  if (oncePasswords.has(el) || SECRET_AUTOCOMPLETE.test(el.getAttribute("autocomplete") ?? "")) return true;
  if (!TEXT_TYPES.test(el.type)) return false;
  if (/^(disc|circle|square)$/.test(getComputedStyle(el).getPropertyValue("-webkit-text-security"))) return true;
  return [el.name, el.id, el.placeholder, givenName(el)].some(namesSecret);
}
