// The entry point of the page engine. Go decides; this script only reads and touches the DOM.

import { type Locator, locatorsOf } from "./act/locators";
import { resolve } from "./act/targets";
import { forgetLabels } from "./aria/labels";
import { adoptRoot } from "./dom/tree";
import { Fault } from "./fault";
import { functions } from "./functions";
import { heldValues } from "./read/held";
import { hasSuspects, startHostSearch, takeSuspects } from "./view/hosts";
import { nextRef, syncRefs } from "./view/refs";
import { CHANNEL } from "./watch/probe";
import { beginWatch } from "./watch/settle";

/** Mirrors browser.scriptCall. */
export interface Call {
  id: string;
  name: keyof typeof functions;
  argument: never;
  nextRef: number;
  heardRef: number;
  /** The action that this call is part of. */
  watch?: string;
  /** The refs whose locators Go wants, as they are before the call. */
  locate?: string[];
  /** The driver turns an object into JSON itself, which spares a long text from being escaped twice. */
  asObject?: boolean;
}

interface Outcome {
  value?: unknown;
  fault?: Fault;
}

type Answer = string | object;

let last: { id: string; answer: Answer } = { id: "", answer: "" };
let lastWatch = "";

function call({
  id,
  name,
  argument,
  nextRef: first,
  heardRef,
  watch,
  locate,
  asObject,
}: Call): Answer | Promise<Answer> {
  // A driver repeats a call whose answer was lost, and nothing may be done twice.
  if (id === last.id) return last.answer;

  let locators: Record<string, Locator> | undefined;
  // An action's fields are looked at as it begins, since it may submit them, and as it ends.
  const scans = watch !== lastWatch || name === "settle";
  lastWatch = watch || lastWatch;
  const answer = (outcome: Outcome) => {
    const page = { url: location.href, title: document.title };
    const held = scans ? heldValues() : undefined;
    const news = { page, locators, held, nextRef: nextRef(), suspects: hasSuspects() };
    const whole = { ...outcome, ...news };
    last = { id, answer: asObject && !outcome.fault ? whole : JSON.stringify(whole) };
    return last.answer;
  };
  const succeed = (value: unknown) => answer({ value });
  const fail = (error: unknown) =>
    answer({ fault: error instanceof Fault ? error : new Fault("script", String(error)) });

  try {
    syncRefs(first, heardRef);
    forgetLabels();
    locators = locate && locatorsOf(locate);
    if (watch) beginWatch(watch);
    startHostSearch();
    const value: unknown = functions[name](argument);
    return value instanceof Promise ? value.then(succeed, fail) : succeed(value);
  } catch (error) {
    return fail(error);
  }
}

// All but `call` are for a driver that can hold DOM nodes.
export const engine = { call, element: (ref: string) => resolve({ by: "ref", value: ref }), takeSuspects, adoptRoot };

Object.defineProperty(globalThis, CHANNEL, { value: Object.freeze(engine), configurable: true });
