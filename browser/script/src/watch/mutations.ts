// Follows DOM changes in every root that a walk has entered, and tells an action's changes from the page's own.

import { isElement } from "../dom/tree";
import { noteMessages } from "./messages";

type Root = Document | ShadowRoot;

/** A node that changed by itself this recently is restless: a clock, a ticker, a spinner. */
const RESTLESS_MS = 1500;
const MAX_REMEMBERED = 500;
const SMALL_SUBTREE = 300;

const observed = new WeakSet<Root>();
const documents = new Set<Document>();
const idleChangeAt = new WeakMap<Node, number>();
const restyledAt = new WeakMap<Node, number>();
const observer = new MutationObserver(record);

let watching = false;
/** What has been touched since the action began, before that since the caller was last told, and before that. */
const [during, untold] = [newTouched(), newTouched()];
let told = newTouched();
let roots = new Set<Root>();
let lastTargets: Node[] = [];
let lastChangeAt = 0;
let stirs = 0;
/** See takeArrivals. */
const arrivals = new Set<Element>();

function newTouched() {
  return { mutated: new Set<Node>(), restyled: new Set<Element>() };
}

export function observe(root: Root): void {
  if (observed.has(root)) return;
  observed.add(root);
  if (root.nodeType === 9) {
    documents.add(root as Document);
    // A smooth scroll is a change under way, and what it brings into view may load only then.
    root.addEventListener("scroll", ({ target }) => noteChanges([target as Node]), { capture: true, passive: true });
  }
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function record(records: MutationRecord[]): void {
  const now = performance.now();
  const { mutated, restyled } = watching ? during : untold;
  for (const { target, type, addedNodes, attributeName } of records) {
    if (attributeName === "style") restyledAt.set(target, now);
    if (attributeName === "type" || attributeName === "contenteditable") remember(arrivals, [target as Element]);
    if (type === "childList" && arrivals.size < MAX_REMEMBERED) remember(arrivals, [...addedNodes].filter(isElement));
    if (type === "attributes") remember(restyled, [target as Element]);
    else remember(mutated, type === "childList" ? addedNodes : [target]);
  }
  const targets = noteChanges(records.map(({ target }) => target));
  noteMessages(targets);
  for (const target of targets.slice(0, MAX_REMEMBERED)) roots.add(target.getRootNode() as Root);
}

/** Returns the nodes whose change is the action's doing. */
function noteChanges(nodes: Node[]): Node[] {
  const now = performance.now();
  const targets: Node[] = [];
  stirs += nodes.length;
  for (const node of nodes) {
    if (!watching || now - (idleChangeAt.get(node) ?? -Infinity) < RESTLESS_MS) idleChangeAt.set(node, now);
    else targets.push(node);
  }
  if (targets.length) [lastTargets, lastChangeAt] = [targets, now];
  return targets;
}

function remember<T>(set: Set<T>, nodes: Iterable<T>): void {
  for (const node of nodes) if (set.size < MAX_REMEMBERED) set.add(node);
}

function handOver(from: typeof during, to: typeof during): void {
  remember(to.mutated, from.mutated);
  remember(to.restyled, from.restyled);
  from.mutated.clear();
  from.restyled.clear();
}

/** The caller is being told how the page is now. The answer may yet be discarded, so nothing is forgotten. */
export function markTold(): void {
  record(observer.takeRecords());
  handOver(during, told);
  handOver(untold, told);
}

export function beginMutations(): void {
  observe(document);
  record(observer.takeRecords());
  handOver(during, untold);
  [told, roots] = [newTouched(), new Set()];
  lastChangeAt = 0;
}

export function setWatching(on: boolean): void {
  record(observer.takeRecords());
  watching = on;
}

/** When the watched action last changed the DOM. */
export function lastChange(): number {
  record(observer.takeRecords());
  return lastChangeAt;
}

/** Stays the same for as long as nothing is changed, scrolled or resized. */
export function screenStamp(): string {
  record(observer.takeRecords());
  return [stirs, scrollX, scrollY, innerWidth, innerHeight].join();
}

/** The outermost elements that were added, or may have become fields, since the last call; null if too many to list. */
export function takeArrivals(): Element[] | null {
  record(observer.takeRecords());
  const isOutermost = (el: Element) => el.isConnected && !(el.parentElement && arrivals.has(el.parentElement));
  const all = arrivals.size < MAX_REMEMBERED ? [...arrivals].filter(isOutermost) : null;
  arrivals.clear();
  return all;
}

/** Gives up on what is still changing: from now on it counts as restless. */
export function ignoreLastChanges(): void {
  for (const target of lastTargets) idleChangeAt.set(target, performance.now());
}

/** Whether a script has just set the element's style, as a script that moves it does on every frame. */
export function wasJustRestyled(el: Element): boolean {
  return performance.now() - (restyledAt.get(el) ?? -Infinity) < 50;
}

/** What was added or rewritten, the action's own work first. A new class on a large container says too little. */
export function mutatedNodes(): Node[] {
  record(observer.takeRecords());
  const isSmall = (el: Element) => el.getElementsByTagName("*")[SMALL_SUBTREE] === undefined;
  return [during, untold, told].flatMap(({ mutated, restyled }) => [...mutated, ...[...restyled].filter(isSmall)]);
}

export function liveDocuments(): Document[] {
  for (const doc of documents) if (!doc.defaultView) documents.delete(doc);
  return [...documents];
}

/** The roots in which the action may have started an animation. */
export function activeRoots(): Root[] {
  return [...new Set([...liveDocuments(), ...roots])].filter((root) => "getAnimations" in root);
}
