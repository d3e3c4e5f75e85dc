// Settling, with what a bare tab has to find out for itself.

import { isRendered } from "../dom/geometry";
import { askProbe } from "../watch/probe-client";
import { settle, type Settled, type SettleRequest } from "../watch/settle";
import { awaitsFrames, endAftermath, followAftermath, loadingAddress } from "./aftermath";
import { attend } from "./dialogs";
import { awaitedAddress } from "./leaving";
import { isShutOut } from "./world";

type Pending = NonNullable<Settled["pending"]>;

/** The script arrives after the page's first requests have left, so only the page's looks tell of them. */
const UNFINISHED_MS = 2000;
const SHELL_ELEMENTS = 150;
const CONTENT = "img,svg,canvas,video,audio,input,button,textarea,select,iframe,frame,embed,object,[contenteditable]";
/** As long as the longest timer that settling waits for. */
const UNSEEN_TIMERS_MS = 550;
/** WebKit tells a page only some milliseconds later that its timer or request has begun a navigation. */
const NAVIGATION_SIGN_MS = 30;

const arrivedAt = performance.now();
let acted: { at: number; timerID: number } | null = null;

/** Timer ids are consecutive and shared between worlds, so a gap shows that the page has set one. */
function nextTimerID(): number {
  const id = setTimeout(() => undefined);
  clearTimeout(id);
  return id;
}

export function noteAction(): void {
  acted = { at: performance.now(), timerID: isShutOut() ? nextTimerID() : 0 };
  followAftermath();
}

export function settleBare(request: SettleRequest): Settled {
  const unseen = unseenWork(request);
  const goesOn = unseen && !request.final;
  const settled = settle({ ...request, waitMs: 0, report: goesOn ? undefined : request.report }) as Settled;
  if (settled.view) {
    attend(false);
    endAftermath();
  }
  return { ...settled, pending: unseen?.kind === "navigation" ? unseen : (settled.pending ?? unseen) };
}

function unseenWork({ brief, final }: SettleRequest): Pending | undefined {
  const address = awaitedAddress();
  if (address !== null) return { kind: "navigation", detail: address };
  if (final) return undefined;
  const now = performance.now();
  if (!acted) return now - arrivedAt < UNFINISHED_MS && looksUnfinished() ? { kind: "load" } : undefined;
  const detail = loadingAddress();
  if (detail !== undefined) return { kind: "request", detail };
  if (!brief && (askProbe(window, "peek")?.restedMs ?? Infinity) < NAVIGATION_SIGN_MS) return { kind: "timer" };
  if (awaitsFrames(brief ? 1 : 2)) return { kind: "changes" };
  const hasSetTimers = isShutOut() && nextTimerID() > ++acted.timerID;
  return hasSetTimers && !brief && now - acted.at < UNSEEN_TIMERS_MS ? { kind: "timer" } : undefined;
}

function looksUnfinished(): boolean {
  const { body, scripts } = document;
  if (!body || !scripts.length) return false;
  if ([...document.querySelectorAll("[aria-busy=true]")].some(isRendered)) return true;
  if (body.getElementsByTagName("*")[SHELL_ELEMENTS]) return false;
  const text = body.innerText.trim();
  if (text) return /^(loading|please wait)\b.{0,30}$/im.test(text);
  return ![...body.querySelectorAll("*")].some((el) => el.shadowRoot || el.matches(CONTENT));
}
