// Choosing from a <select>, or from an ARIA combobox or listbox, whose options Go then clicks.

import { describe, type Description, mention } from "../aria/describe";
import { labelsOf } from "../aria/labels";
import { contentName, nameOf } from "../aria/names";
import { roleOf } from "../aria/roles";
import { checkedState, isDisabled, rawValue } from "../aria/states";
import { isVisible } from "../dom/geometry";
import { bestMatches, fold, shorten, squeeze } from "../dom/text";
import { closest, elementsById, is, parentOf, queryDeep } from "../dom/tree";
import { Fault } from "../fault";
import { refFor } from "../view/refs";
import { announceChange, fieldIn, setValue } from "./fields";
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
const RADIO = "input[type=radio],[role=radio]";
const MAX_LISTED = 40;

/** The options that were showing while the list was closed, and so belong to another. */
let strangers = new WeakSet<Element>();

const isRadioGroup = (el: Element) => el.matches("fieldset,[role=radiogroup]") && queryDeep(el, RADIO).length > 0;
const isNative = (el: Element) => is(el, "select") || (is(el, "input") && !!el.list);

function chooserIn(target: Target): Element {
  const fits = (el: Element) =>
    /^(combobox|listbox)$/.test(roleOf(el)) || el.matches("[aria-haspopup]:not([aria-haspopup=false])");
  const found = resolve(target);
  const list = fieldIn(found, "select,[list],[role],[aria-haspopup]", fits);
  const el = fits(list) ? list : fieldIn(found, "fieldset,[role]", isRadioGroup);
  if (!fits(el) && !isRadioGroup(el)) throw new Fault("notSelect", mention(el));
  return el;
}

function optionsUnder(root: ParentNode): Element[] {
  return queryDeep(root, OPTION).filter((each) => /^(option|menuitem|treeitem)/.test(roleOf(each)) && isVisible(each));
}

/** `opened`: the list has been asked to open, so options that nothing ties to it may be its own. */
function ariaOptions(el: Element, opened: boolean): Element[] {
  if (isRadioGroup(el)) return queryDeep(el, RADIO).filter((radio) => [radio, ...labelsOf(radio)].some(isVisible));
  const own = [el, ...elementsById(el, "aria-controls"), ...elementsById(el, "aria-owns")].flatMap(optionsUnder);
  if (own.length) return [...new Set(own)];
  const expanded = el.getAttribute("aria-expanded");
  const isOpen = expanded ? expanded === "true" : opened;
  if (isOpen) return optionsUnder(document).filter((option) => !strangers.has(option));
  if (!opened) strangers = new WeakSet(optionsUnder(document));
  return [];
}

const labelOf = (option: Element) => (is(option, "option") ? option.label || option.value : nameOf(option, "option"));
const isChosen = (option: Element) => option.getAttribute("aria-selected") === "true" || checkedState(option) === true;

export function readChooser({ target, opened = false }: { target: Target; opened?: boolean }): Chooser {
  const el = chooserIn(target);
  if (isNative(el)) {
    const chosen = is(el, "select") ? [...el.selectedOptions].map(labelOf) : [rawValue(el) ?? ""];
    return { element: describe(el), native: true, editable: false, open: false, chosen, shown: "" };
  }
  const options = ariaOptions(el, opened);
  return {
    element: describe(el),
    native: false,
    editable: is(el, "input") && !el.readOnly,
    open: options.length > 0,
    chosen: options.filter(isChosen).map(labelOf),
    shown:
      roleOf(el) === "listbox" || isRadioGroup(el) ? "" : squeeze(`${rawValue(el) ?? ""} ${contentName(faceOf(el))}`),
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
  const el = resolve(target) as HTMLSelectElement | HTMLInputElement;
  if (isDisabled(el)) throw new Fault("disabled", mention(el));
  if (values.length > 1 && !el.multiple) throw new Fault("single", mention(el));
  const options = [...(is(el, "select") ? el.options : (el.list?.options ?? []))];
  if (values.some(Boolean) && options.length < 2 && !options[0]?.value) throw new Fault("noOptionsYet", mention(el));
  const picked = values.map((value) => pick(el, options, value));
  el.focus({ preventScroll: true });
  if (is(el, "input")) {
    const text = picked.map((option) => option.value).join();
    setValue({ target, text });
    return [text];
  }
  for (const option of options) option.selected = picked.includes(option);
  announceChange(el);
  return options.filter((option) => picked.includes(option)).map(labelOf);
}

export function findOption({ target, value, exact }: { target: Target; value: string; exact: boolean }) {
  const el = chooserIn(target);
  const options = ariaOptions(el, true);
  const option = pick(el, options, value, exact);
  const label = labelOf(option);
  const list = closest(option, (each) => each.getAttribute("aria-multiselectable") === "true");
  const isAlike = (other: string) => other !== label && (other.includes(label) || label.includes(other));
  // Where several can be chosen, a click on a chosen option takes it back.
  return {
    ref: refFor(option),
    label,
    chosen: !!list && isChosen(option),
    alike: options.map(labelOf).filter(isAlike),
  };
}

/** Turns a list that draws only the options in view to its first or next page. False if there is none. */
export function pageOptions({ target, first }: { target: Target; first: boolean }): boolean {
  const options = ariaOptions(chooserIn(target), true);
  const scrolls = (el: Element) =>
    el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(el).overflowY);
  const box = options[0] && closest(options[0], scrolls);
  const drawn = options.reduce((sum, option) => sum + option.getBoundingClientRect().height, 0);
  if (!box || box.matches("html,body") || box.scrollHeight < drawn * 1.5) return false;
  const before = box.scrollTop;
  box.scrollTo({ top: first ? 0 : before + box.clientHeight * 0.9, behavior: "instant" });
  return first || box.scrollTop > before;
}
