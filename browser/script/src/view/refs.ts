// A ref names one node for as long as it lives. Go owns the counter, because a session spans many documents.

import { isAlive } from "../dom/tree";
import type { Cursor, Item } from "./item";

export interface RefEntry extends Cursor {
  /** The line on which the node was last shown, from which a replacement can be recognised. */
  item?: Item;
  /** The same, as of the last answer that had this ref in it. */
  shown?: Item;
  /** The node lives on as part of another row, and under another ref. */
  retired?: boolean;
  /** Where it was shown. A ref is never recovered in the document that follows. */
  document: Node;
  /** A cursor from a cut snapshot points at what comes next, rather than at what was shown. */
  isCursor?: boolean;
  missedSweep?: boolean;
}

const SWEEP_EVERY_CALLS = 100;

const entries = new Map<number, RefEntry>();
const numbers = new WeakMap<Node, number>();
let next = 1;
let calls = 0;

/** `heard` is where the counter stood in the last answer that reached Go. Later numbers may be in use elsewhere. */
export function syncRefs(first: number, heard: number): void {
  if (next > heard) forget((number) => number >= heard);
  next = first;
  if (++calls % SWEEP_EVERY_CALLS === 0) sweep();
}

export function nextRef(): number {
  return next;
}

const isGone = (entry: RefEntry) => !!entry.retired || !isAlive(entry.node);

// A removed node is kept for one more round, so that its ref can still be recovered.
function sweep(): void {
  forget((_, entry) => entry.missedSweep === true && isGone(entry));
  for (const entry of entries.values()) entry.missedSweep = isGone(entry);
}

function forget(test: (number: number, entry: RefEntry) => boolean): void {
  for (const [number, entry] of entries) {
    if (!test(number, entry)) continue;
    entries.delete(number);
    if (!entry.isCursor && !entry.retired) numbers.delete(entry.node);
  }
}

export function refFor(node: Node, item?: Item): string {
  let number = numbers.get(node);
  if (number === undefined) {
    numbers.set(node, (number = next++));
    entries.set(number, { node, offset: 0, item, shown: item, document: node.ownerDocument ?? node });
  } else if (item) {
    const entry = entries.get(number);
    if (entry) entry.item = entry.shown = item;
  }
  return `e${number}`;
}

/** Keeps an existing ref's surroundings up to date. */
export function noteItem(item: Item): void {
  const entry = entryOf(item.node);
  if (entry) entry.item = item;
}

export function entryOf(node: Node): RefEntry | undefined {
  return entries.get(numbers.get(node) ?? 0);
}

export function retire(entry: RefEntry): void {
  entry.retired = true;
  numbers.delete(entry.node);
}

export function cursorRef(cursor: Cursor): string {
  entries.set(next, { ...cursor, isCursor: true, document });
  return `e${next++}`;
}

export function entryFor(ref: string): RefEntry | undefined {
  return entries.get(Number(ref.slice(1)));
}
