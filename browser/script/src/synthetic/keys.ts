// Key events, and the default actions that browsers keep for trusted ones.

import { focusedElement, is, windowOf } from "../dom/tree";
import { Fault } from "../fault";
import { closeTopLayer, moveWithin, pressEnter, scrollByKey, takesSpace, typeAhead } from "./controls";
import { BUBBLING, dispatchInstead, failLater, type Steps } from "./dispatch";
import { edit, hasCaret, type InputType } from "./editing";
import { tabFrom } from "./focus";
import { click } from "./links";

/** Mirrors browser.KeyEvent. */
export interface KeyInput {
  down: boolean;
  key: string;
  code: string;
  keyCode: number;
  text: string;
  modifiers: number;
}

const SHORTCUTS: Record<string, InputType | undefined> = {
  z: "historyUndo",
  Z: "historyRedo",
  y: "historyRedo",
  b: "formatBold",
  i: "formatItalic",
  u: "formatUnderline",
};

const focused = () => focusedElement() ?? document.documentElement;

export function* pressKeys(inputs: KeyInput[]): Steps {
  let spaceDownOn: Element | null = null;
  for (const input of inputs) {
    const el = focused();
    const event = keyEvent(el, input.down ? "keydown" : "keyup", input);
    const proceeds = dispatchInstead(el, event);
    yield;
    if (!proceeds) continue;
    if (!input.down) {
      if (input.key === " " && el === spaceDownOn && takesSpace(el)) click(el);
    } else if (input.text) {
      if (input.key === " ") spaceDownOn = el;
      yield* typeCharacter(input);
    } else {
      command(focused(), event);
    }
    yield;
  }
}

export function* insertText(text: string): Steps {
  edit(focused(), "insertText", text);
  yield;
}

function keyEvent(el: Element, type: string, { key, code, keyCode, text, modifiers }: KeyInput): KeyboardEvent {
  const win = windowOf(el);
  const charCode = type === "keypress" ? text.charCodeAt(0) : 0;
  const [altKey, ctrlKey, metaKey, shiftKey] = [1, 2, 4, 8].map((bit) => (modifiers & bit) !== 0);
  const legacy = { charCode, keyCode: charCode || keyCode, which: charCode || keyCode };
  const held = { altKey, ctrlKey, metaKey, shiftKey };
  return new win.KeyboardEvent(type, { ...BUBBLING, view: win, key, code, ...legacy, ...held });
}

function* typeCharacter(input: KeyInput): Steps {
  const event = keyEvent(focused(), "keypress", input);
  if (!dispatchInstead(focused(), event)) return;
  yield;
  const el = focused();
  if (input.key === "Enter") pressEnter(el, event.shiftKey);
  else if (hasCaret(el)) edit(el, "insertText", input.text);
  else if (is(el, "select")) typeAhead(el, input.text);
  else if (input.key === " " && !takesSpace(el)) scrollByKey(el, event.shiftKey ? "PageUp" : "PageDown");
}

function command(el: Element, event: KeyboardEvent): void {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  const isShortcut = (ctrlKey || metaKey) && !altKey;
  const shortcut = SHORTCUTS[key];
  if (key === "Tab" && !isShortcut) tabFrom(el, shiftKey);
  else if (key === "Escape") closeTopLayer(el);
  else if (key === "Backspace" || key === "Delete") erase(el, event);
  else if (isShortcut && key === "a") el.ownerDocument.execCommand("selectAll");
  else if (isShortcut && shortcut) edit(el, shortcut);
  else if (isShortcut && /^[cvx]$/.test(key)) failLater(new Fault("clipboard"));
  else if (!/^(Arrow|Page|Home$|End$)/.test(key) || moveWithin(el, key)) return;
  else if (hasCaret(el)) moveCaret(el, event, shiftKey ? "extend" : "move");
  else scrollByKey(el, key);
}

function erase(el: Element, event: KeyboardEvent): void {
  const isRange = /Range/.test(windowOf(el).getSelection()?.type ?? "");
  if (!isRange && hasCaret(el) && (event.altKey || event.ctrlKey || event.metaKey)) moveCaret(el, event, "extend");
  edit(el, event.key === "Delete" ? "deleteContentForward" : "deleteContentBackward");
}

function moveCaret(el: Element, { key, altKey, ctrlKey, metaKey }: KeyboardEvent, how: "move" | "extend"): void {
  const direction = /Left|Up|Home|Backspace/.test(key) ? "backward" : "forward";
  let unit = metaKey ? "lineboundary" : altKey || ctrlKey ? "word" : "character";
  if (/Home|End/.test(key)) unit = ctrlKey || metaKey ? "documentboundary" : "lineboundary";
  else if (/Up|Down/.test(key)) unit = metaKey || /Page/.test(key) ? "documentboundary" : "line";
  windowOf(el).getSelection()?.modify(how, direction, unit);
}
