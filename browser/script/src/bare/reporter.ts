// Runs in the page's own world, and tells the engine of dialogs, popups, pointer capture, console lines and errors.

import { CHANNEL } from "../watch/probe";
import type { Aside } from "./asides";

/** The reporter tells on this event, and the engine replies on the same name plus "!". */
export const REPORTS = `${CHANNEL}:report`;

/** This event comes from an element that captures the synthetic pointer, or lets it go. */
export const CAPTURES = `${CHANNEL}:capture`;

/** Without a reply, the page gets what it would get without us. */
export interface Reply {
  value?: string | boolean | null;
}

const LEVELS = { log: "log", info: "info", warn: "warning", error: "error", debug: "debug" };
const MAX_PREVIEWED = 20;

export function installReporter(win: Window & typeof globalThis): void {
  const { CustomEvent, JSON, Proxy, Reflect, performance } = win;

  function report(aside: Aside | null): Reply | null {
    let reply: Reply | null = null;
    const listen = (event: Event) => (reply = JSON.parse((event as CustomEvent<string>).detail) as Reply);
    performance.addEventListener(`${REPORTS}!`, listen);
    performance.dispatchEvent(new CustomEvent(REPORTS, { detail: JSON.stringify(aside) }));
    performance.removeEventListener(`${REPORTS}!`, listen);
    return reply;
  }

  function wrap(
    owner: object,
    name: string,
    around: (call: () => unknown, args: unknown[], self: unknown) => unknown,
  ): void {
    const target = Reflect.get(owner, name) as () => unknown;
    const apply = (_: unknown, self: unknown, args: unknown[]) =>
      around(() => Reflect.apply(target, self, args), args, self);
    Reflect.set(owner, name, new Proxy(target, { apply }));
  }

  for (const kind of ["alert", "confirm", "prompt"] as const) {
    wrap(win, kind, (call, [message = "", given = ""]) => {
      const reply = report({ kind, text: String(message), detail: kind === "prompt" ? String(given) : "" });
      return reply ? reply.value : call();
    });
  }
  wrap(win, "open", (call, [address = "", name = "", features = ""]) => {
    const text = new URL(String(address), win.document.baseURI).href;
    // A page that asks for no handle to the new tab loses nothing if the session opens it instead.
    const wantsHandle = !/noopener|noreferrer/.test(String(features)) || /^_(self|top|parent)$/.test(String(name));
    if (!wantsHandle && report({ kind: "popup", text })) return null;
    const opened = call() as Window | null;
    if (wantsHandle && (!opened || opened.top !== win.top)) report({ kind: opened ? "strayTab" : "popup", text });
    return opened;
  });

  // A browser lets only a real pointer be captured.
  let isPressed = false;
  let captor: unknown = null;
  win.addEventListener("pointerdown", (event) => ([isPressed, captor] = [!event.isTrusted, null]), true);
  for (const name of ["setPointerCapture", "releasePointerCapture", "hasPointerCapture"]) {
    wrap(win.Element.prototype, name, (call, _, el) => {
      if (!isPressed) return call();
      if (name === "hasPointerCapture") return captor === el;
      if (name === "releasePointerCapture" && captor !== el) return undefined;
      captor = name === "setPointerCapture" ? el : null;
      (el as Element).dispatchEvent(new CustomEvent(CAPTURES, { detail: captor !== null, composed: true }));
      return undefined;
    });
  }
  win.addEventListener("lostpointercapture", () => (captor = null), true);

  for (const [name, detail] of Object.entries(LEVELS)) {
    wrap(win.console, name, (call, args) => {
      report({ kind: "console", detail, text: args.map((arg) => spell(arg, true)).join(" ") });
      return call();
    });
  }
  win.addEventListener("error", ({ error, message, filename, lineno, colno }) => {
    if (!message) return;
    const text = error ? spell(error, true) : message;
    report({ kind: "error", text, detail: filename, line: Math.max(lineno - 1, 0), column: Math.max(colno - 1, 0) });
  });
  win.addEventListener("unhandledrejection", ({ reason }) => report({ kind: "error", text: spell(reason, true) }));
  report(null);
}

/** Writes a value as a console does, one level deep, without running any of the page's getters. */
function spell(value: unknown, expand: boolean): string {
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return String(value);
  try {
    const kind = Object.prototype.toString.call(value).slice(8, -1);
    if (/Error|Exception|Date|RegExp/.test(kind)) return String(value);
    if (!expand || !/^(Object|Array)$/.test(kind)) return kind;
    const keys = Object.keys(value);
    const parts = keys.slice(0, MAX_PREVIEWED).map((key) => {
      const text = spell(Object.getOwnPropertyDescriptor(value, key)?.value, false);
      return kind === "Array" ? text : `${key}: ${text}`;
    });
    const inside = [...parts, ...(keys.length > MAX_PREVIEWED ? ["…"] : [])].join(", ");
    return kind === "Array" ? `[${inside}]` : `{${inside}}`;
  } catch {
    return "Object";
  }
}
