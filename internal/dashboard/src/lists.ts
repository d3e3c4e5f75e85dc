// The sessions, the journal and the notes.

import { byId, make, nameOf, redraw, setText } from "./dom";
import { type Entry, type Listed, type Note, send } from "./wire";

const journal = byId("journal");
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

function activity({ held, idleMinutes }: Listed): string {
  if (held) return "taken over";
  if (idleMinutes < 1) return idleMinutes < 0 ? "working" : "idle";
  return idleMinutes < 60 ? `idle ${idleMinutes} min` : `idle ${Math.floor(idleMinutes / 60)} h`;
}

export function showSessions(sessions: Listed[], current: string): void {
  const items = sessions.map((session) => {
    const about = [session.profile || session.browser, activity(session)].join(" · ");
    const look = session.held ? "held" : session.idleMinutes < 0 ? "busy" : "";
    const link = make("a", look, make("b", "", session.name), make("small", "", about));
    link.href = `#${encodeURIComponent(session.name)}`;
    if (session.name === current) link.ariaCurrent = "true";
    return make("li", "", link);
  });
  redraw(byId("sessions"), items);
}

/** The journal follows its newest entry, unless the person has scrolled back. */
let following = true;

function follow(): void {
  if (following) journal.scrollTop = journal.scrollHeight;
}

export function listenForScrolling(): void {
  let top = 0;
  journal.addEventListener("scroll", () => {
    const atEnd = journal.scrollHeight - journal.scrollTop - journal.clientHeight < 40;
    following = atEnd || (following && journal.scrollTop >= top);
    top = journal.scrollTop;
  });
  new ResizeObserver(follow).observe(journal);
}

export function showJournal(first: number, entries: Entry[]): void {
  for (const item of [...journal.querySelectorAll("li")]) if (item.value < first) item.remove();
  journal.append(...entries.map(entryItem));
  setText(byId("journal-count"), String(journal.children.length || ""));
  follow();
}

function entryItem({ number, at, command, action, error, lines }: Entry): HTMLElement {
  const words = command ? [make("b", "", command), ...spell(action.slice(command.length))] : ["A person took over"];
  const time = make("time", "", clock.format(new Date(at)));
  const item = make("li", error ? "failed" : command ? "" : "person", make("p", "action", ...words), time);
  item.value = number;
  if (error) item.append(make("p", "error", error));
  // The action has the address already.
  for (const line of lines.filter((each) => command !== "open" || !each.startsWith("+ url:"))) {
    const change = make("p", line.startsWith("-") ? "change gone" : "change", line.slice(2));
    change.title = line.slice(2);
    item.append(change);
  }
  return item;
}

/** Turns a flow's [button "Save" in "Ink"] into words. */
function spell(input: string): (Node | string)[] {
  let inElement = false;
  return [...input.matchAll(/"((?:[^"\\]|\\.)*)"|[[\]]|[^"[\]]+/g)].map(([token, quoted]) => {
    if (token === "[" || token === "]") {
      inElement = token === "[";
      return "";
    }
    if (quoted === undefined) return inElement ? make("span", "role", token) : token;
    const text = quoted.replace(
      /\\(["\\])|\$(\$)|\$\{\w+\}/g,
      (_, escaped?: string, dollar?: string) => escaped ?? dollar ?? "••••",
    );
    return inElement
      ? make("span", "element", text)
      : /^https?:/.test(text)
        ? text.replace(/^https?:\/\//, "")
        : `“${text}”`;
  });
}

export function showNotes(notes: Note[]): void {
  const items = notes.toReversed().map((note) => {
    const remove = make("button", "", "×");
    remove.ariaLabel = `Remove note ${note.number}`;
    remove.onclick = () => send({ type: "removeNote", number: note.number });
    const seen = make("span", note.read ? "seen read" : "seen", note.read ? "Read" : "Not read yet");
    return make("li", "", make("p", "text", note.text), make("p", "caption", nameOf(note)), seen, remove);
  });
  redraw(byId("notes"), items);
  byId("notes-section").hidden = !notes.length;
  setText(byId("notes-count"), String(notes.length));
}
