// Finds an on-screen keyboard and reads the labels of its keys.

import { isControl, roleOf } from "../aria/roles";
import { isSecret, namesSecret } from "../aria/secrets";
import { rawValue } from "../aria/states";
import { isVisible } from "../dom/geometry";
import { squeeze } from "../dom/text";
import { childrenOf, closest, contains, focusedElement, is, isAlive, isText, parentOf, queryDeep } from "../dom/tree";
import { flatten, wordsOf } from "../view/item";
import { refFor } from "../view/refs";
import { walk } from "../view/walk";
import { foreignFrames } from "./selectors";
import { resolve } from "./targets";

/** Mirrors browser.virtualKeyboard. */
export interface Keyboard {
  keys: { ref: string; char: string; names: string[] }[];
  /** It feeds a password or a one-time code. */
  secret: boolean;
  frames: string[];
  /** Since the last reading, the words on screen beside the keys have changed. */
  echoed: boolean;
}

interface Key {
  el: Element;
  /** What it types; "" for Enter, Shift and the like. */
  char: string;
  names: string[];
}

const DATA_ATTRIBUTES = [
  "data-key",
  "data-letter",
  "data-char",
  "data-character",
  "data-digit",
  "data-value",
  "data-skbtn",
];
const MIN_KEYS = 2;
const SCREEN_BUDGET = 20_000;

const NAMED_KEYBOARD = /key(board|pad|s\b)|numpad/i;

let board: Element | null = null;
let screenWords = "";
const labels = new WeakMap<Element, string>();

const labelNow = (el: Element) => readKey(el)?.names.join("\n") ?? "";

/** Whether a key still says what it said when the keyboard was last read. */
export function keepsLabel(key: Element): boolean {
  return !labels.has(key) || labels.get(key) === labelNow(key);
}

/** `again` keeps to the keyboard of the last reading. `near` are refs of keys that belong to it. */
export function readKeyboard({ again, near }: { again: boolean; near: string[] }): Keyboard {
  let keys = again && board && isAlive(board) ? keysUnder(board) : [];
  if (keys.filter((key) => key.char).length < MIN_KEYS) {
    const everyKey = keysUnder(document.documentElement);
    const found = (board = bestBoard(
      everyKey,
      near.map((value) => resolve({ by: "ref", value })),
    ));
    keys = found ? everyKey.filter((key) => contains(found, key.el)) : [];
  }
  // Enter, Shift and the space bar often stand beside the block of letters.
  const around = board && keys.length ? keysUnder(parentOf(board) ?? board) : [];
  const extras = around.filter((key) => (!key.char || key.char === " ") && !keys.some(({ el }) => el === key.el));
  for (const { el, names } of [...keys, ...extras]) labels.set(el, names.join("\n"));
  return {
    keys: [...keys, ...extras].map(({ el, char, names }) => ({ ref: refFor(el), char, names })),
    secret: !!board && feedsSecret(board),
    frames: keys.length ? [] : foreignFrames(),
    echoed: takeEcho([...keys, ...extras]),
  };
}

function takeEcho(keys: Key[]): boolean {
  const before = screenWords;
  const pressable = new Set<Node>(keys.map(({ el }) => el));
  const { root } = walk(document.documentElement, { budget: SCREEN_BUDGET, start: "screen" });
  const items = flatten(root).filter(({ node }) => !closest(node, (el) => pressable.has(el)));
  const focused = focusedElement();
  screenWords = items.map(wordsOf).join("\n") + ((focused && rawValue(focused)) ?? "");
  return screenWords !== before;
}

function keysUnder(root: Element): Key[] {
  const candidates = queryDeep(root, "*").filter(looksPressable);
  const outermost = new Set(candidates);
  const keys = candidates.flatMap((el) => {
    const key = readKey(el);
    const parent = parentOf(el);
    const outer = parent && closest(parent, (each) => outermost.has(each));
    return key && !(outer && readKey(outer)?.char) && isVisible(el) ? key : [];
  });
  // A game's tiles and an index's links have letters too.
  const likely = keys.filter(({ el }) => !isTile(el) && !el.matches("a[href]:not([href='#'],[href^=javascript])"));
  return likely.some((key) => key.char) ? likely : keys;
}

function looksPressable(el: Element): boolean {
  if (el.childElementCount > 4) return false;
  const role = roleOf(el);
  if (isControl(role)) return role === "button" || role === "link";
  if (el.hasAttribute("onclick") || DATA_ATTRIBUTES.some((name) => el.hasAttribute(name))) return true;
  if (/(^|[\s_-])key($|\s|__|--)/i.test(el.getAttribute("class") ?? "")) return true;
  const parent = parentOf(el);
  if (!parent || isControl(roleOf(parent))) return false;
  const isCell =
    !el.firstElementChild && [parent, parentOf(parent)].some((up) => up && NAMED_KEYBOARD.test(wordsAbout(up)));
  return (isCell || getComputedStyle(el).cursor === "pointer") && shownText(el).length < 12;
}

// The text as written: a style that capitalises the caps does not change what they type.
function shownText(el: Element): string {
  if (is(el, "input")) return el.value;
  if (is(el, "img")) return el.alt;
  const parts = [...childrenOf(el)].map((node) => {
    if (isText(node)) return node.data;
    return node.nodeType === 1 && node.nodeName !== "STYLE" && isVisible(node as Element)
      ? ` ${shownText(node as Element)} `
      : "";
  });
  return squeeze(parts.join(""));
}

function readKey(el: Element): Key | null {
  const data = DATA_ATTRIBUTES.map((name) => el.getAttribute(name) ?? "");
  const [shown, spoken] = [shownText(el), squeeze(el.getAttribute("aria-label") ?? el.getAttribute("title") ?? "")];
  const names = [shown, spoken, ...data].filter((name) => name && name.length <= 40);
  if (!names.length) return null;
  if (names.some((name) => /^\{?(space|space ?bar|␣| )\}?$/i.test(name))) return { el, char: " ", names };
  // "2 ABC" on a phone's keypad, "add q" or "q, absent" to a screen reader.
  const onPhone = /^(\d) ?[a-z+]{1,4}$/i.exec(shown)?.[1];
  const inWords = shown ? [] : spoken.split(/,? /).filter(isCharacter);
  const labels = [
    shown,
    onPhone ?? "",
    /^\S \S$/u.test(shown) ? largestLabel(el) : "",
    ...(shown ? [] : [spoken, ...data]),
    inWords.length === 1 ? (inWords[0] ?? "") : "",
  ];
  return { el, char: labels.find(isCharacter) ?? "", names };
}

/** A key may show, in small type, what a long press or Shift gives. */
function largestLabel(key: Element): string {
  const texts = [key, ...key.querySelectorAll("*")].flatMap((el) => {
    const size = parseFloat(getComputedStyle(el).fontSize);
    return [...el.childNodes].filter(isText).map((node) => ({ label: node.data.trim(), size }));
  });
  const [largest, next] = texts.filter(({ label }) => label).sort((a, b) => b.size - a.size);
  return largest && next && largest.size > next.size ? largest.label : "";
}

function isCharacter(label: string): boolean {
  return /^\P{M}\p{M}*$/u.test(label) && !/[←-⇿⌀-⏿⬀-⯿✓✔]/.test(label);
}

function wordsAbout(el: Element): string {
  return (
    ["id", "class", "aria-label", "aria-roledescription", "data-testid"]
      .map((name) => el.getAttribute(name) ?? "")
      .join(" ") + ` ${el.localName}`
  );
}

function isTile(el: Element): boolean {
  const about = [el, parentOf(el)].map((each) => (each ? wordsAbout(each) : "")).join(" ");
  return /tile|board|guess/i.test(about.replace(/keyboard/gi, "")) && !/key/i.test(about);
}

/** The container with the most different characters and the fewest repeats: a game's tiles repeat the keys' letters. */
function bestBoard(keys: Key[], near: Element[]): Element | null {
  const tallies = new Map<Element, string[]>();
  for (const { el, char } of keys.filter((key) => key.char)) {
    for (let up = parentOf(el); up; up = parentOf(up)) tallies.set(up, [...(tallies.get(up) ?? []).slice(-300), char]);
  }
  let best = { el: null as Element | null, score: 0 };
  for (const [el, chars] of tallies) {
    const distinct = new Set(chars).size;
    const named = NAMED_KEYBOARD.test(wordsAbout(el)) ? 2.5 : 0;
    const score = distinct - 2 * (chars.length - distinct) + named;
    const better = score > best.score || (score === best.score && !!best.el && contains(best.el, el));
    if (better && distinct >= MIN_KEYS && near.every((key) => contains(el, key))) best = { el, score };
  }
  return best.el;
}

function feedsSecret(keyboard: Element): boolean {
  const focused = focusedElement();
  if (focused && focused.matches("input,textarea")) return isSecret(focused);
  const around = closest(keyboard, (el) => !!el.querySelector("input:not([type=hidden]),textarea"));
  const fields = [...(around?.querySelectorAll("input:not([type=hidden]),textarea") ?? [])];
  const caption = keyboard.previousElementSibling?.textContent?.slice(0, 80) ?? "";
  return fields.some(isSecret) || namesSecret(keyboard.getAttribute("aria-label") ?? "") || namesSecret(caption);
}
