// Events cross from one script world to another at once, and carry strings.

import { CHANNEL, installProbe, type Internals, type ProbeStatus } from "./probe";

function ask<Answer>(target: EventTarget, question: string): Answer | null {
  let answer: Answer | null = null;
  const listen = (event: Event) => (answer = JSON.parse((event as CustomEvent<string>).detail) as Answer);
  target.addEventListener(`${CHANNEL}!`, listen);
  target.dispatchEvent(new CustomEvent(CHANNEL, { detail: question }));
  target.removeEventListener(`${CHANNEL}!`, listen);
  return answer;
}

/** "begin" starts a new watch, "status" keeps it going, "peek" does neither. */
export function askProbe(win: Window & typeof globalThis, question: "begin" | "status" | "peek"): ProbeStatus | null {
  const status = ask<ProbeStatus>(win.performance, question);
  if (status || question === "peek") return status;
  // No driver put a probe there when the document started.
  installProbe(win, false);
  return ask<ProbeStatus>(win.performance, question);
}

export function closedRootCount(): number {
  return askProbe(window, "peek")?.closedRoots ?? 0;
}

const withoutInternals = new WeakSet<Element>();

export function internalsOf(el: Element): Internals | null {
  if (withoutInternals.has(el) || !el.matches(":defined")) return null;
  const internals = ask<Internals>(el, "internals");
  if (!internals) withoutInternals.add(el);
  return internals;
}
