// Choosing from a <select>, or from an ARIA combobox or listbox, whose options Go then clicks.

import { describe, type Description, mention } from "../aria/describe";
import { contentName, nameOf } from "../aria/names";
import { roleOf } from "../aria/roles";
import { checkedState, isDisabled, rawValue } from "../aria/states";
import { isVisible } from "../dom/geometry";
import { bestMatches, fold, shorten, squeeze } from "../dom/text";
import { closest, elementsById, is, parentOf, queryDeep } from "../dom/tree";
import { Fault } from "../fault";
import { refFor } from "../view/refs";
import { announceChange, fieldIn } from "./fields";
import { resolve, type Target } from "./targets";

/** Mirrors browser.chooser. */
export interface Chooser {
  element: Description;
  native: boolean;
  /** It filters its options by what is typed. */
  editable: boolean;
  open: boolean;
  /** The labels of the options that are marked as chosen. */
  chosen: string[];
  /** The text in and around the closed control. */
  shown: string;
}

const OPTION = "[role=option],[role=menuitem],[role=menuitemradio],[role=menuitemcheckbox],[role=treeitem]";
const MAX_LISTED = 40;

function chooserIn(target: Target): Element {
  const fits = (el: Element) =>
    /^(combobox|listbox)$/.test(roleOf(el)) || el.matches("[aria-haspopup]:not([aria-haspopup=false])");
  const el = fieldIn(resolve(target), "select,[role],[aria-haspopup]", fits);
  if (!fits(el)) throw new Fault("notSelect", mention(el));
  return el;
}

function ariaOptions(el: Element): Element[] {
  const isOption = (each: Element) => /^(option|menuitem|treeitem)/.test(roleOf(each)) && isVisible(each);
  const lists = [el, ...elementsById(el, "aria-controls"), ...elementsById(el, "aria-owns")];
  const own = lists.flatMap((list) => queryDeep(list, OPTION)).filter(isOption);
  const isOpen = el.getAttribute("aria-expanded") === "true";
  return [...new Set(own.length || !isOpen ? own : queryDeep(document, OPTION).filter(isOption))];
}

const labelOf = (option: Element) => (is(option, "option") ? option.label : nameOf(option, "option"));
const isChosen = (option: Element) => option.getAttribute("aria-selected") === "true" || checkedState(option) === true;

export function readChooser({ target }: { target: Target }): Chooser {
  const el = chooserIn(target);
  if (is(el, "select")) {
    const chosen = [...el.selectedOptions].map(labelOf);
    return { element: describe(el), native: true, editable: false, open: false, chosen, shown: "" };
  }
  const options = ariaOptions(el);
  return {
    element: describe(el),
    native: false,
    editable: is(el, "input") && !el.readOnly,
    open: options.length > 0,
    chosen: options.filter(isChosen).map(labelOf),
    shown: roleOf(el) === "listbox" ? "" : squeeze(`${rawValue(el) ?? ""} ${contentName(faceOf(el))}`),
  };
}

// An input's choice is often drawn beside it, as text or as chips.
function faceOf(el: Element): Element {
  if (!is(el, "input")) return el;
  let face: Element = el;
  for (let steps = 0; steps < 3; steps++) {
    const parent = parentOf(face);
    if (
      !parent ||
      parent.matches("body,form") ||
      parent.querySelectorAll("input:not([type=hidden],[aria-hidden])").length > 1
    )
      break;
    face = parent;
  }
  return face;
}

/** An exact value or label wins over another letter case, and that over a part of a label. */
function pick<Option extends Element>(el: Element, options: Option[], wanted: string, exact = false): Option {
  const valueOf = (option: Element) =>
    is(option, "option") ? option.value : (option.getAttribute("data-value") ?? option.getAttribute("value"));
  const tiers = [
    options.filter((option) => valueOf(option) === wanted),
    options.filter((option) => fold(labelOf(option)) === fold(wanted)),
    options.filter((option) => fold(valueOf(option) ?? "\0") === fold(wanted)),
    exact ? [] : bestMatches(options, labelOf, wanted),
  ];
  const tier = tiers.findIndex((found) => found.length);
  const found = tier === 1 ? bestMatches(tiers[1] ?? [], labelOf, wanted) : (tiers[tier] ?? []);
  const option = found.find((each) => !isOff(each)) ?? found[0];
  if (!option) throw new Fault("noOption", `${mention(el)} has: ${listed(options)}`);
  if (tier === 3 && found.length > 1) throw new Fault("manyOptions", listed(found));
  if (isOff(option)) throw new Fault("optionDisabled", JSON.stringify(labelOf(option)));
  return option;
}

function isOff(option: Element): boolean {
  return closest(option, (el) => el.matches(":disabled,[aria-disabled=true]")) !== null;
}

function listed(options: Element[]): string {
  const labels = options.slice(0, MAX_LISTED).map((option) => JSON.stringify(shorten(labelOf(option), 60)));
  return (
    (labels.join(", ") || "no options") +
    (options.length > MAX_LISTED ? `, and ${options.length - MAX_LISTED} more` : "")
  );
}

/** Chooses in a <select>, and returns the labels that should now be chosen. */
export function selectNative({ target, values }: { target: Target; values: string[] }): string[] {
  const el = resolve(target) as HTMLSelectElement;
  if (isDisabled(el)) throw new Fault("disabled", mention(el));
  if (values.length > 1 && !el.multiple) throw new Fault("single", mention(el));
  const options = [...el.options];
  const picked = values.map((value) => pick(el, options, value));
  el.focus({ preventScroll: true });
  for (const option of options) option.selected = picked.includes(option);
  announceChange(el);
  return options.filter((option) => picked.includes(option)).map(labelOf);
}

export function findOption({ target, value, exact }: { target: Target; value: string; exact: boolean }) {
  const el = chooserIn(target);
  const option = pick(el, ariaOptions(el), value, exact);
  const list = closest(option, (each) => each.getAttribute("aria-multiselectable") === "true");
  // Where several can be chosen, a click on a chosen option takes it back.
  return { ref: refFor(option), label: labelOf(option), chosen: !!list && isChosen(option) };
}
