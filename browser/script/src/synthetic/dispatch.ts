// What all synthetic input shares: how events are sent, and how a run of them is paced.

import { windowOf } from "../dom/tree";

/** A run of input. At each `yield` the page's microtasks run, as they do between a person's events. */
export type Steps = Generator<void, void>;

export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/**
 * Dispatches an event, and tells whether the page left its default action to be done.
 * WebKit does some default actions for untrusted events and Chromium does none. So that none is done twice, the event
 * is cancelled once the page's last listener has seen it, if `takeOver` agrees.
 */
export function dispatchInstead(el: Element, event: Event, takeOver: () => boolean = () => true): boolean {
  const win = windowOf(el);
  let path: EventTarget[] = [];
  let taken = false;
  const atEnd = (heard: Event) => {
    const isLast = heard.cancelBubble || (heard.currentTarget === win && heard.eventPhase === heard.BUBBLING_PHASE);
    if (heard !== event || !isLast || heard.defaultPrevented || !takeOver()) return;
    taken = true;
    heard.preventDefault();
  };
  const atStart = (heard: Event) => {
    if (heard !== event) return;
    path = heard.composedPath();
    for (const node of path) for (const capture of [true, false]) node.addEventListener(event.type, atEnd, capture);
  };
  // A listener that stops all others keeps ours from running. Then only the effect shows what the browser has done.
  let activated = false;
  listening(win, [event.type], atStart, () =>
    listening(
      win,
      ["click", "submit"],
      (heard) => (activated ||= heard !== event),
      () => el.dispatchEvent(event),
    ),
  );
  for (const node of path) for (const capture of [true, false]) node.removeEventListener(event.type, atEnd, capture);
  return taken || (!event.defaultPrevented && !activated);
}

/** Listens in the capture phase for as long as `during` runs. */
export function listening<Result>(
  target: EventTarget,
  types: string[],
  listener: (event: Event) => void,
  during: () => Result,
): Result {
  for (const type of types) target.addEventListener(type, listener, true);
  try {
    return during();
  } finally {
    for (const type of types) target.removeEventListener(type, listener, true);
  }
}

/** Enough for long chains of promises to end: a popup that is not yet in its place would take the rest of the click. */
const MICROTASKS_PER_STEP = 1000;

let failure: unknown = null;

/**
 * Takes the first step now, and the others in microtasks. Those run before any later call can, and need neither a
 * timer nor a frame, which a covered window does not get.
 */
export function play(steps: Steps, around: (step: () => boolean) => boolean): void {
  const advance = () => around(() => !steps.next().done);
  if (!advance()) return;
  const rest = async () => {
    do for (let left = MICROTASKS_PER_STEP; left; left--) await null;
    while (advance());
  };
  rest().catch(failLater);
}

/** The call that began the input has been answered, so the next one reports the failure. */
export function failLater(error: unknown): void {
  failure = error;
}

export function throwLateFailure(): void {
  const late = failure;
  failure = null;
  if (late) throw late;
}
