// Tells whether what an action set off has come to rest. Go asks again until it has, or until time is up.

import { takeVerdict, type Verdict } from "../act/guard";
import { windowOf } from "../dom/tree";
import { changes, hasBeenSeen, isPageOwed, overlookScreen, startComparing } from "../view/changes";
import type { View } from "../view/render";
import { snapshot } from "../view/snapshot";
import { isWorthWaitingFor } from "./animations";
import {
  activeRoots,
  beginMutations,
  ignoreLastChanges,
  lastChange,
  liveDocuments,
  observe,
  mutatedNodes,
  setWatching,
} from "./mutations";
import { askProbe } from "./probe-client";

/** Mirrors browser.settleRequest. */
export interface SettleRequest {
  watch: string;
  /** How long this call may wait. Only an engine that awaits promises asks for any. */
  waitMs: number;
  /** Between the presses of one action, a single frame will do and animations may go on. */
  brief?: boolean;
  /** Time is up: answer with the page as it is. */
  final?: boolean;
  report?: "changes" | "screen" | "page";
  budget: number;
}

/** Mirrors browser.pending. */
interface Pending {
  kind: "load" | "navigation" | "request" | "timer" | "frozen" | "animation" | "changes";
  detail?: string;
}

export interface Settled {
  verdict: Verdict;
  pending?: Pending;
  view?: View;
  /** Whether `view` is the whole page rather than the changes. */
  isPage?: boolean;
  /** Whether the address differs from the one at which the watch began. */
  moved?: boolean;
  /** Whether the action changed the DOM at all, seen or unseen. */
  touched?: boolean;
}

const QUIET_MS = 25;
const FROZEN_MS = 1000;
/** Changes with no known cause behind them, such as a scripted animation, hold the wait this long at most. */
const MAX_UNEXPLAINED_MS = 700;
const SHORT_CHANGES = 6000;

const watch = { id: "", address: "", fromLoad: false, explainedAt: 0, earlier: new Set<Animation>() };

export function beginWatch(id: string): void {
  if (watch.id === id) return;
  startComparing();
  beginMutations();
  overlookScreen(true);
  for (const doc of liveDocuments()) askProbe(windowOf(doc), "begin");
  const earlier = new Set(liveDocuments().flatMap((doc) => doc.getAnimations()));
  Object.assign(watch, { id, address: location.href, fromLoad: false, explainedAt: 0, earlier });
  setWatching(true);
}

export function settle(request: SettleRequest): Settled | Promise<Settled> {
  // A watch that this document has not seen begin was begun in the document before it.
  if (watch.id !== request.watch) Object.assign(watch, { id: request.watch, fromLoad: true, explainedAt: 0 });
  watch.explainedAt ||= performance.now();
  observe(document);
  setWatching(true);
  const verdict = takeVerdict();
  if (verdict === "missed") return { verdict };
  if (request.waitMs) return waitForRest(request).then((pending) => answer(request, verdict, pending));
  return answer(request, verdict, pendingWork(request, performance.now() - QUIET_MS));
}

async function waitForRest(request: SettleRequest): Promise<Pending | undefined> {
  const deadline = performance.now() + request.waitMs;
  // The frame after the last piece of work shows its result, and the next one shows whether more follows.
  for (let calmFrames = 0; ;) {
    const since = performance.now();
    const busy = pendingWork(request, Infinity);
    await nextFrame();
    const pending = pendingWork(request, calmFrames || request.brief ? since : Infinity);
    calmFrames = busy || pending ? 0 : calmFrames + 1;
    if (calmFrames >= (request.brief ? 1 : 2)) return undefined;
    if (pending && performance.now() > deadline) return pending;
  }
}

// The browser gives no frames to a cross-origin frame that is off the screen.
function nextFrame(): Promise<void> {
  return new Promise((done) => {
    const timer = setTimeout(done, 50);
    requestAnimationFrame(() => (clearTimeout(timer), done()));
  });
}

function pendingWork(request: SettleRequest, quietSince: number): Pending | undefined {
  const pending = explainedWork(request);
  if (pending) watch.explainedAt = performance.now();
  if (pending || lastChange() <= quietSince) return pending;
  if (performance.now() - watch.explainedAt < MAX_UNEXPLAINED_MS) return { kind: "changes" };
  ignoreLastChanges();
  return undefined;
}

function explainedWork({ brief }: SettleRequest): Pending | undefined {
  if (watch.fromLoad && document.readyState !== "complete") return { kind: "load" };
  for (const doc of liveDocuments()) {
    const status = askProbe(windowOf(doc), "status");
    if (status?.requests.length) return { kind: "request", detail: status.requests.join(", ") };
    if (status?.timers) return { kind: doc.hidden && status.overdueMs > FROZEN_MS ? "frozen" : "timer" };
    // A typewriter changes the page on every tick; a focus trap polls for as long as its dialog is open.
    if (status?.pollMs && performance.now() - lastChange() < status.pollMs + QUIET_MS) return { kind: "timer" };
  }
  const started = (animation: Animation) => !watch.earlier.has(animation) && isWorthWaitingFor(animation);
  // A hidden tab's animations stand still.
  if (brief || document.hidden) return undefined;
  return activeRoots().some((root) => root.getAnimations().some(started)) ? { kind: "animation" } : undefined;
}

function answer({ report, budget, final }: SettleRequest, verdict: Verdict, pending: Pending | undefined): Settled {
  if (!report || (pending && !final && pending.kind !== "frozen")) return { verdict, pending };
  setWatching(false);
  const withoutHash = (address: string) => address.replace(/#(?![/!]).*/, "");
  const moved = watch.fromLoad || withoutHash(watch.address) !== withoutHash(location.href);
  const isPage = report === "page" || watch.fromLoad || isPageOwed();
  if (isPage) return { verdict, pending, moved, isPage, view: snapshot({ budget }) };
  const room = Math.min(budget * 0.9 || Infinity, moved || report === "screen" ? Infinity : SHORT_CHANGES);
  const jumped = !moved && watch.address !== location.href;
  return { verdict, pending, moved, touched: lastChange() > 0, view: changes(room, report === "screen" || jumped) };
}

/** What has changed in a frame that the action did not touch. It waits for nothing. */
export function drift({ budget }: { budget: number }): Settled {
  if (!hasBeenSeen()) return { verdict: "", isPage: true, view: snapshot({ budget }) };
  startComparing();
  beginMutations();
  if (!mutatedNodes().length) return { verdict: "" };
  overlookScreen();
  return { verdict: "", view: changes(budget, false) };
}
