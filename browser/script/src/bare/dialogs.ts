// A real dialog would block every Apple event until the person answers it. During an action, this answers in their
// place: an alert is accepted, and a question is cancelled unless Go has given its answer. At other times, the dialogs
// are the person's.

import { type Aside, tell } from "./asides";
import type { Reply } from "./reporter";

/** If Go never comes back, the person must get their dialogs again. */
const LAPSES_MS = 3000;

/** Mirrors browser.givenAnswer. */
export interface GivenAnswer {
  question: string;
  text: string;
}

let attendedUntil = 0;
let given: GivenAnswer[] = [];

export function attend(on: boolean): void {
  attendedUntil = on ? performance.now() + LAPSES_MS : 0;
}

export function giveAnswers(answers: GivenAnswer[]): void {
  given = answers;
}

export function replyTo(aside: Aside): Reply | null {
  const isLog = aside.kind === "console" || aside.kind === "error";
  if (!isLog && performance.now() > attendedUntil) return null;
  const isQuestion = aside.kind === "confirm" || aside.kind === "prompt";
  const answer = isQuestion && given[0] && aside.text.startsWith(given[0].question) ? given.shift() : undefined;
  if (answer) return { value: aside.kind === "confirm" || answer.text };
  tell(aside);
  return isLog ? null : { value: aside.kind === "confirm" ? false : aside.kind === "prompt" ? null : undefined };
}
