// During a take-over, a clear text area over the picture takes the mouse and the keys, and passes them on.

import { byId, make, redraw, setText } from "./dom";
import { pagePoint, passWheel } from "./screen";
import { type Chosen, type Key, send } from "./wire";

const keys = byId<HTMLTextAreaElement>("keys");
const dialog = byId<HTMLFormElement>("dialog");
const answer = byId<HTMLInputElement>("dialog-text");
const BUTTONS = ["left", "middle", "right"];

/** The keys that are down on the page, by code. */
const held = new Map<string, Key>();
let heldButton: string | undefined;

export function showControl(chosen: Chosen | null): void {
  const mine = chosen?.control === "you";
  const [had, asked] = [!keys.hidden, !dialog.hidden];
  keys.hidden = !mine;
  showDialog(chosen?.dialog ?? null, mine);
  // A key that was meant for the page must not say OK to what it asks.
  const asking = answer.hidden ? byId("dialog-cancel") : answer;
  if (mine && (!had || asked === dialog.hidden)) (dialog.hidden ? keys : asking).focus();
  if (had && !mine) byId("take").focus();

  const tabs = (chosen?.tabs ?? []).map(({ id, title, shown }) => {
    const button = make("button", "", title || id);
    button.value = id;
    button.ariaPressed = String(shown);
    return button;
  });
  redraw(byId("tabs"), tabs.length > 1 ? tabs : []);
}

function showDialog(question: Chosen["dialog"], mine: boolean): void {
  if (dialog.hidden || !question) answer.value = question?.defaultPrompt ?? "";
  dialog.hidden = !question;
  setText(byId("dialog-message"), question?.message ?? "");
  answer.hidden = !mine || question?.type !== "prompt";
  byId("dialog-buttons").hidden = !mine;
}

function keyOf(event: KeyboardEvent): Key {
  const { key, code, keyCode, altKey, ctrlKey, metaKey, shiftKey } = event;
  const types = [...key].length === 1 && (event.getModifierState("AltGraph") || !(ctrlKey || metaKey));
  // Option and AltGr have chosen the character already, and the page would take them for a shortcut.
  const flags = types ? [false, false, false, shiftKey] : [altKey, ctrlKey, metaKey, shiftKey];
  const modifiers = flags.reduce((sum, isDown, bit) => sum + (isDown ? 1 << bit : 0), 0);
  return { down: true, key, code, keyCode, modifiers, text: types ? key : key === "Enter" ? "\r" : "" };
}

function release(code: string): void {
  const key = held.get(code);
  if (key) send({ type: "key", key: { ...key, down: false } });
  held.delete(code);
}

function releaseAll(): void {
  [...held.keys()].forEach(release);
}

/** A paste, an accent or an input method's text arrives as the text area's value. */
function passText(): void {
  if (keys.value) send({ type: "text", text: keys.value });
  keys.value = "";
}

export function listenForControl(): void {
  keys.addEventListener("keydown", (event) => {
    const pastes =
      (event.key.toLowerCase() === "v" && (event.metaKey || event.ctrlKey)) ||
      (event.key === "Insert" && event.shiftKey);
    if (pastes || event.isComposing || event.keyCode === 229 || event.key === "Dead") return;
    event.preventDefault();
    if (event.key === "Escape" && event.shiftKey) return releaseAll();
    held.set(event.code, keyOf(event));
    send({ type: "key", key: keyOf(event) });
  });
  // macOS sends no keyup for a key that was pressed with Command.
  keys.addEventListener("keyup", (event) => (event.key === "Meta" ? releaseAll() : release(event.code)));
  keys.addEventListener("blur", releaseAll);
  keys.addEventListener("input", (event) => (event as InputEvent).isComposing || passText());
  keys.addEventListener("compositionend", passText);

  keys.addEventListener("contextmenu", (event) => event.preventDefault());
  keys.addEventListener("wheel", passWheel, { passive: false });
  keys.addEventListener("mousedown", (event) => {
    heldButton = BUTTONS[event.button];
    if (heldButton)
      send({ type: "mouse", mouse: { type: "down", ...pagePoint(event), button: heldButton, clicks: event.detail } });
  });
  // A drag may leave the picture.
  addEventListener("mousemove", (event) => {
    if (heldButton || event.target === keys)
      send({ type: "mouse", mouse: { type: "move", ...pagePoint(event), button: heldButton } });
  });
  addEventListener("mouseup", (event) => {
    if (heldButton)
      send({ type: "mouse", mouse: { type: "up", ...pagePoint(event), button: heldButton, clicks: event.detail } });
    heldButton = undefined;
  });

  byId("tabs").addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    send({ type: "tab", text: target.value });
    keys.focus();
  });
  byId("dialog-cancel").addEventListener("click", () => send({ type: "answer", accept: false, text: "" }));
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "answer", accept: true, text: answer.value });
  });
}
