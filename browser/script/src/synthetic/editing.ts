// Edits text through the browser's own editing commands, which frameworks cannot tell from typing.

import { PICKED_TYPES, UNTYPED_TYPES } from "../aria/states";
import { is, windowOf } from "../dom/tree";
import { BUBBLING, listening } from "./dispatch";
import { noteEdit } from "./focus";

/** The editing command for each input type. */
const COMMANDS = {
  insertText: "insertText",
  insertLineBreak: "insertLineBreak",
  insertParagraph: "insertParagraph",
  deleteContentBackward: "delete",
  deleteContentForward: "forwardDelete",
  historyUndo: "undo",
  historyRedo: "redo",
  formatBold: "bold",
  formatItalic: "italic",
  formatUnderline: "underline",
};

export type InputType = keyof typeof COMMANDS;

/** The command lays the field out again for each line. */
const MAX_COMMAND_TEXT = 5000;

export function isTextField(el: Element): el is HTMLInputElement | HTMLTextAreaElement {
  return is(el, "textarea") || (is(el, "input") && !PICKED_TYPES.test(el.type) && !UNTYPED_TYPES.test(el.type));
}

export function hasCaret(el: Element): boolean {
  return isTextField(el) || (el as HTMLElement).isContentEditable;
}

export function edit(el: Element, inputType: InputType, data: string | null = null): void {
  const field = isTextField(el) ? el : null;
  if (!hasCaret(el) || field?.readOnly) return;
  const win = windowOf(el);
  const targetRanges = field ? [] : selectedRanges(el);
  if (!el.dispatchEvent(new win.InputEvent("beforeinput", { ...BUBBLING, inputType, data, targetRanges }))) return;
  // React's onBeforeInput listens for this older event.
  if (data && !el.dispatchEvent(new win.InputEvent("textInput", { ...BUBBLING, data }))) return;
  if (field) noteEdit(field);

  // WebKit's command announces itself, and Chromium's does not.
  const run = () => el.ownerDocument.execCommand(COMMANDS[inputType], false, data ?? undefined);
  const isLong = !!field && field.selectionStart !== null && (data?.length ?? 0) > MAX_COMMAND_TEXT;
  const done =
    !isLong && listening(win, ["beforeinput", "textInput"], (event) => event.stopImmediatePropagation(), run);
  if (done || !field || data === null || field.selectionStart === null) return;
  field.setRangeText(data, field.selectionStart, field.selectionEnd ?? field.selectionStart, "end");
  field.dispatchEvent(new win.InputEvent("input", { ...BUBBLING, cancelable: false, inputType, data }));
}

function selectedRanges(el: Element): StaticRange[] {
  const selection = windowOf(el).getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  return range && el.contains(range.startContainer) ? [new StaticRange(range)] : [];
}

/** Puts the caret where a press of the mouse would. In a field, that is taken to be the end. */
export function placeCaret(el: Element, x: number, y: number, clicks: number): void {
  const selection = windowOf(el).getSelection();
  if (isTextField(el)) {
    el.select();
    if (clicks > 1) return;
    if (el.selectionStart === null) selection?.modify("move", "forward", "documentboundary");
    else el.setSelectionRange(el.value.length, el.value.length);
    return;
  }
  const caret = (el as HTMLElement).isContentEditable ? el.ownerDocument.caretRangeFromPoint(x, y) : null;
  if (!caret || !el.contains(caret.startContainer)) return;
  selection?.collapse(caret.startContainer, caret.startOffset);
  if (clicks < 2) return;
  selection?.modify("move", "backward", "word");
  selection?.modify("extend", "forward", "word");
}
