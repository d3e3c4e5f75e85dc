// What follows an action without a timer or a request: frames being drawn, and elements that load something.

import { isElement } from "../dom/tree";
import { lastChange } from "../watch/mutations";

/** Nothing here holds the wait for longer: an element may never load, and frames may never come. */
const FOLLOWED_MS = 2000;
const SLOWEST_FRAMES_MS = 300;
const LOADER =
  "iframe[src]:not([src=''],[src^='about:'],[loading=lazy]),link[rel=stylesheet][href]," +
  "script[src]:is(:not([type]),[type=module],[type*=javascript]):not([nomodule])";

const loading = new Set<Element>();
let actedAt = -Infinity;
let frames: number[] = [];
let counting = false;

const observer = new MutationObserver((records) => {
  const added = records.flatMap(({ type, target, addedNodes }) => (type === "attributes" ? [target] : [...addedNodes]));
  const candidates = added.filter(isElement).flatMap((el) => [el, ...el.querySelectorAll(LOADER)]);
  for (const el of candidates.filter((each) => each.matches(LOADER))) {
    loading.add(el);
    for (const type of ["load", "error"]) el.addEventListener(type, () => loading.delete(el), { once: true });
  }
});

export function followAftermath(): void {
  if (!isFollowing()) loading.clear();
  actedAt = performance.now();
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ["src"] });
  if (!counting) requestAnimationFrame(countFrame);
  counting = true;
}

export function endAftermath(): void {
  actedAt = -Infinity;
  observer.disconnect();
}

function isFollowing(): boolean {
  return performance.now() - actedAt < FOLLOWED_MS;
}

function countFrame(): void {
  frames = [performance.now(), ...frames.slice(0, 1)];
  counting = isFollowing();
  if (counting) requestAnimationFrame(countFrame);
  else observer.disconnect();
}

export function loadingAddress(): string | undefined {
  const el = isFollowing() ? [...loading].find((each) => each.isConnected) : undefined;
  return el && (el.getAttribute("src") ?? el.getAttribute("href") ?? "");
}

/** Whether so many frames have yet to show what followed from the last input or change. A hidden page gets none. */
export function awaitsFrames(count: 1 | 2): boolean {
  const since = Math.max(actedAt, lastChange());
  if (document.hidden || !isFollowing() || performance.now() - since > SLOWEST_FRAMES_MS) return false;
  return (frames[count - 1] ?? 0) <= since;
}
