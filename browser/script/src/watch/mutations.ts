// Follows DOM changes in every root that a walk has entered, and tells an action's changes from the page's own.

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
let mutated = new Set<Node>();
let restyled = new Set<Element>();
let roots = new Set<Root>();
let lastTargets: Node[] = [];
let lastChangeAt = 0;

export function observe(root: Root): void {
  if (observed.has(root)) return;
  observed.add(root);
  if (root.nodeType === 9) documents.add(root as Document);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

function record(records: MutationRecord[]): void {
  const now = performance.now();
  const targets: Node[] = [];
  for (const { target, type, addedNodes, attributeName } of records) {
    if (attributeName === "style") restyledAt.set(target, now);
    if (mutated.size < MAX_REMEMBERED) {
      if (type === "attributes") restyled.add(target as Element);
      else for (const node of type === "childList" ? addedNodes : [target]) mutated.add(node);
    }
    if (!watching || now - (idleChangeAt.get(target) ?? -Infinity) < RESTLESS_MS) idleChangeAt.set(target, now);
    else targets.push(target);
  }
  if (restyled.size > MAX_REMEMBERED) restyled = new Set([...restyled].slice(0, MAX_REMEMBERED));
  if (!targets.length) return;
  for (const target of targets.slice(0, MAX_REMEMBERED)) roots.add(target.getRootNode() as Root);
  lastTargets = targets;
  lastChangeAt = now;
}

export function beginMutations(): void {
  observe(document);
  record(observer.takeRecords());
  [mutated, restyled, roots] = [new Set(), new Set(), new Set()];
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

/** Gives up on what is still changing: from now on it counts as restless. */
export function ignoreLastChanges(): void {
  for (const target of lastTargets) idleChangeAt.set(target, performance.now());
}

/** Whether a script has just set the element's style, as a script that moves it does on every frame. */
export function wasJustRestyled(el: Element): boolean {
  return performance.now() - (restyledAt.get(el) ?? -Infinity) < 50;
}

/** What was added or rewritten since the watch began. A new class on a large container says too little to count. */
export function mutatedNodes(): Node[] {
  return [...mutated, ...[...restyled].filter((el) => el.getElementsByTagName("*")[SMALL_SUBTREE] === undefined)];
}

export function liveDocuments(): Document[] {
  for (const doc of documents) if (!doc.defaultView) documents.delete(doc);
  return [...documents];
}

/** The roots in which the action may have started an animation. */
export function activeRoots(): Root[] {
  return [...new Set([...liveDocuments(), ...roots])].filter((root) => "getAnimations" in root);
}
