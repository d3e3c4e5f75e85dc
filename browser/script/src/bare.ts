// The entry point for a bare tab, whose driver can do nothing but run a script: the engine, and what a driver over
// CDP would otherwise supply. Mirrors browser/bare*.go.

import { focus } from "./act/fields";
import { pointer } from "./act/guard";
import { carryAlertsOver, takeAsides } from "./bare/asides";
import { attend, giveAnswers } from "./bare/dialogs";
import { evaluate, evaluated } from "./bare/evaluate";
import { attachFiles } from "./bare/files";
import { followNavigations, forgetNavigation, hasTraversed, traverse } from "./bare/leaving";
import { noteAction, settleBare } from "./bare/settling";
import { enterPageWorld, isShutOut } from "./bare/world";
import { type Call, engine } from "./engine";
import { functions } from "./functions";
import { play, type Steps, throwLateFailure } from "./synthetic/dispatch";
import { withFocusEvents } from "./synthetic/focus";
import { insertText, pressKeys } from "./synthetic/keys";
import { isUnderPointer, moveMouse } from "./synthetic/mouse";
import { liveDocuments } from "./watch/mutations";
import { CHANNEL } from "./watch/probe";
import { askProbe } from "./watch/probe-client";
import type { SettleRequest } from "./watch/settle";

function input<Argument>(stepsFor: (argument: Argument) => Steps): (argument: Argument) => null {
  return (argument) => {
    throwLateFailure();
    noteAction();
    play(stepsFor(argument), withFocusEvents);
    return null;
  };
}

Object.assign(functions, {
  attachFiles,
  evaluate,
  evaluated,
  focus: (request: Parameters<typeof focus>[0]) => withFocusEvents(() => focus(request)),
  giveAnswers,
  hasTraversed,
  insertText: input(insertText),
  keys: input(pressKeys),
  mouse: input(moveMouse),
  settle: (request: SettleRequest) => (throwLateFailure(), settleBare(request)),
  traverse,
});

const ATTENDED = /^(settle|mouse|keys|insertText|evaluated?)$/;

let watch = "";
let last = { id: "", answer: "" };

/** The answer's first line mirrors browser.sideReport, and the engine's own answer follows it. */
function call(request: Call): string {
  if (request.id === last.id) return last.answer;
  for (const doc of new Set([document, ...liveDocuments()])) enterPageWorld(doc);
  if (request.watch && request.watch !== watch) {
    watch = request.watch;
    forgetNavigation();
    giveAnswers([]);
    noteAction();
  }
  if (request.watch || ATTENDED.test(request.name)) attend(true);
  const answer = engine.call(request) as string;
  const status = askProbe(window, "peek");
  const requests = { inFlight: status?.requests.length, begun: status?.requestsBegun };
  const side = { asides: takeAsides(), shutOut: isShutOut(), ...requests };
  last = { id: request.id, answer: `${JSON.stringify(side)}\n${answer}` };
  return last.answer;
}

pointer.isOver = isUnderPointer;
carryAlertsOver();
followNavigations();
Object.defineProperty(globalThis, CHANNEL, { value: Object.freeze({ ...engine, call }), configurable: true });
