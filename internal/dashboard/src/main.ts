// The live view. The daemon sends the state whenever it changes, and this draws it. The address's fragment names the session.

import { byId, make, setText } from "./dom";
import { listenForScrolling, showJournal, showNotes, showSessions } from "./lists";
import { isPointing, listenForPointing, setPointing, showHovered, showPicked } from "./point";
import { clearPicture, draw } from "./screen";
import { listenForControl, showControl } from "./takeover";
import { type Chosen, connect, send, type State, type Update } from "./wire";

const CONTROL = {
  agent: "Agent in control",
  waiting: "Waiting for the agent’s step to end",
  you: "You are in control",
  other: "Taken over in another window",
};
/** Brackets mark a key. */
const HINTS = {
  agent: "Take over to enter a password or solve a captcha. Point to ask for a change.",
  waiting: "",
  you: "The agent is held, and your keys are not journalled. [Shift] [Esc] hands back.",
  other: "The agent is held until that window hands back or closes.",
  pointing: "Click an element, or move with the arrow keys and press [Enter] to choose. [Esc] stops pointing.",
};
const PROBLEM_MS = 6000;

const take = byId<HTMLButtonElement>("take");
const point = byId<HTMLButtonElement>("point");

let state: State = { sessions: [], chosen: null };
let connected = false;
let problemTimer = 0;

function wanted(): string {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function watch(): void {
  send({ type: "watch", session: wanted(), hidden: document.hidden });
}

function setState(next: State): void {
  if (next.chosen?.id !== state.chosen?.id) {
    clearPicture();
    showJournal(Infinity, []);
    setPointing(false);
  }
  state = next;
  if (!wanted() && next.sessions[0]) location.replace(`#${encodeURIComponent(next.sessions[0].name)}`);
  else render();
}

function render(): void {
  const { chosen, sessions } = state;
  document.title = chosen ? `${chosen.name} · abrowse` : "abrowse";
  document.body.dataset.control = chosen?.control ?? "";
  setText(byId("name"), chosen?.name ?? "Live view");
  setText(byId("control"), chosen ? CONTROL[chosen.control] : "");
  byId("window").hidden = byId("actions").hidden = byId("side").hidden = !chosen;
  byId("empty").hidden = !!chosen;
  showSessions(sessions, wanted());
  showNotes(chosen?.notes ?? []);
  if (chosen) showPage(chosen);
  else showAbsence();
  showControl(chosen);
}

function showPage({ url, control, noPicture, dialog }: Chosen): void {
  // The host stands out, since the person may be about to give it a password.
  const [, scheme = "", host = "", rest = url] = /^(https?:\/\/)(?:[^/?#]*@)?([^/?#]*)(.*)$/.exec(url) ?? [];
  byId("address").replaceChildren(scheme, make("b", "", host), rest);
  setText(byId("no-picture"), dialog ? "" : noPicture);
  byId("no-picture").hidden = !noPicture;

  const mine = control === "you";
  take.replaceChildren(mine ? "Hand back" : "Take over", shortcut(mine ? "⇧ Esc" : "T"));
  take.ariaKeyShortcuts = mine ? "Shift+Escape" : "T";
  take.disabled = !mine && (control !== "agent" || (!!noPicture && !dialog));
  point.disabled = control !== "agent" || !!noPicture || !!dialog;
  if (point.disabled && isPointing()) setPointing(false);
  const hint = HINTS[isPointing() ? "pointing" : control].split(/[[\]]/);
  byId("hint").replaceChildren(...hint.map((part, at) => (at % 2 ? make("kbd", "", part) : part)));
}

function shortcut(keys: string): HTMLElement {
  return Object.assign(make("kbd", "", keys), { ariaHidden: "true" });
}

function showAbsence(): void {
  const say = (heading: string, text: string, command = "") => {
    setText(byId("empty-heading"), heading);
    setText(byId("empty-text"), text);
    setText(byId("empty-command"), command);
  };
  if (!connected) say("The dashboard has stopped", "Each start has a new address. Get it with", "abrowse dashboard");
  else if (!wanted())
    say("No session is open", "One will show here as soon as an agent opens a page.", "abrowse open example.com");
  else if (state.sessions.some(({ name }) => name === wanted()))
    say(`“${wanted()}” is resting`, "It will show again with its next command.");
  else say(`“${wanted()}” is not open`, "It will show here if it opens.");
}

function showProblem(text: string): void {
  setText(byId("problem"), text);
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => setText(byId("problem"), ""), PROBLEM_MS);
}

function update({ state, journal, hovered, picked, noted, problem }: Update): void {
  if (state) setState(state);
  if (journal) showJournal(journal.first, journal.entries);
  if (hovered) showHovered(hovered);
  if (picked) showPicked(picked);
  if (noted) togglePointing(false);
  if (problem) showProblem(problem);
}

function togglePointing(on: boolean): void {
  setPointing(on);
  render();
}

function onShortcut(event: KeyboardEvent): void {
  const typing = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
  const mine = state.chosen?.control === "you";
  // A letter never hands back: the person may think that they are typing on the page.
  const letter = typing || mine || event.metaKey || event.ctrlKey || event.altKey ? "" : event.key.toLowerCase();
  if (!state.chosen) return;
  if (letter === "t" || (mine && event.key === "Escape" && event.shiftKey)) take.click();
  else if (letter === "p" || (event.key === "Escape" && isPointing())) point.click();
  else return;
  event.preventDefault();
}

take.addEventListener("click", () => send({ type: state.chosen?.control === "you" ? "handBack" : "takeOver" }));
point.addEventListener("click", () => togglePointing(!isPointing()));
addEventListener("keydown", onShortcut);
addEventListener("hashchange", () => {
  watch();
  render();
});
document.addEventListener("visibilitychange", watch);
listenForControl();
listenForPointing();
listenForScrolling();

connect({
  opened() {
    connected = true;
    watch();
  },
  update,
  picture: (picture) => void draw(picture),
  closed() {
    connected = false;
    setState({ sessions: [], chosen: null });
  },
});
