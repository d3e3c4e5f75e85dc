import { shorten, squeeze } from "../dom/text";
import { closest, is, windowOf } from "../dom/tree";
import { refFor } from "../view/refs";
import { contentName, nameOf } from "./names";
import { isControl, roleOf } from "./roles";
import { isSecret } from "./secrets";

/** Mirrors browser.Element. */
export interface Description {
  ref: string;
  role: string;
  name: string;
  origin: string;
  consequential: boolean;
  submitsOnEnter: boolean;
  secret: boolean;
}

const CONSEQUENTIAL_WORDS = new RegExp(
  "\\b(" +
    "submit|send|post|publish|reply|share|buy|purchase|pay|order|check ?out|book|reserve|donate|subscribe|unsubscribe|" +
    "transfer|withdraw|sign|confirm|approve|merge|deploy|delete|remove|erase|destroy|discard|trash|deactivate|revoke|" +
    "cancel (my |the )?(order|subscription|account|plan|booking)|close (my )?account" +
    ")\\b",
  "i",
);

export function soundsConsequential(name: string): boolean {
  return CONSEQUENTIAL_WORDS.test(name.replace(/\bsign (in|up)\b/i, ""));
}

function submitsForm(el: Element): boolean {
  return (is(el, "button") || is(el, "input")) && !!el.form && /^(submit|image)$/.test(el.type);
}

export function shownName(el: Element, role: string): string {
  const small = !is(el, "textarea") && !is(el, "select") && el.getElementsByTagName("*").length < 200;
  return shorten(nameOf(el, role) || (small ? contentName(el) : ""), 120);
}

export function describe(el: Element): Description {
  const role = roleOf(el);
  const name = shownName(el, role);
  // A click on the icon inside a button is a click on the button.
  const acting = closest(el, (each) => isControl(roleOf(each))) ?? el;
  const words = acting === el ? name : shownName(acting, roleOf(acting));
  return {
    ref: refFor(el),
    role: role || el.localName,
    name,
    origin: windowOf(el).origin,
    consequential: submitsForm(acting) || soundsConsequential(words),
    submitsOnEnter: is(el, "input") && !!el.form,
    secret: isSecret(el),
  };
}

/** The element as an error names it. */
export function mention(el: Element): string {
  const { role, name, ref } = describe(el);
  const mark = el.getAttribute("id") ? `#${el.getAttribute("id")}` : el.classList[0] ? `.${el.classList[0]}` : "";
  return `${role === el.localName && !isControl(role) ? role + shorten(squeeze(mark), 40) : role} ${JSON.stringify(name)} [ref=${ref}]`;
}
