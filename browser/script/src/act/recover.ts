// A framework may replace an element with its double, or keep the element and give it to another row.
// A ref follows its row only where one element can be meant.

import { soundsConsequential } from "../aria/describe";
import { closest, contains, isAlive, parentOf } from "../dom/tree";
import { flatten, isRecord, type Item, wordsOf } from "../view/item";
import { entryOf, retire } from "../view/refs";
import { walk } from "../view/walk";

/** A control, and the others in its reading that do the same for other rows. */
class Peers {
  readonly items: Item[];
  private readonly all: Item[];
  private readonly places: number[] = [];

  constructor(root: Item, model: Item) {
    const verb = (item: Item) => item.name.split(" ", 1)[0];
    const wanted = verb(model);
    this.all = flatten(root);
    this.items = this.all.filter((item, place) => {
      const same = item.role === model.role && verb(item) === wanted && item.node.nodeName === model.node.nodeName;
      if (same) this.places.push(place);
      return same;
    });
  }

  /** The element that is the peer's row: its record, or the largest one that holds no other peer. */
  rowOf(index: number): Element | null {
    const item = this.items[index] as Item;
    const record = recordOf(item);
    if (record || this.items.length < 2) return (record?.node as Element | undefined) ?? null;
    const others = [this.items[index - 1], this.items[index + 1]].flatMap((other) => other?.node ?? []);
    return closest(item.node, (el) => {
      const parent = parentOf(el);
      return !parent || parent.matches("body") || others.some((other) => contains(parent, other));
    });
  }

  /** What the peer's row said when it was read. */
  wordsAt(index: number): string {
    const record = recordOf(this.items[index] as Item);
    if (record) return telling([record, ...flatten(record)]);
    const row = this.rowOf(index);
    const near = this.all.slice((this.places[index - 1] ?? -1) + 1, this.places[index + 1]);
    return row ? telling(near.filter((item) => contains(row, item.home ?? item.node))) : "";
  }

  wordsNowAt(index: number): string {
    const row = this.rowOf(index);
    return row && isAlive(row) ? telling(flatten(walk(row, { budget: Infinity }).root)) : "";
  }

  indexOf(item: Item): number {
    return this.items.findIndex((each) => each.node === item.node);
  }

  /** The words that say whose control this is: those of its row, or else the nearest text on either side. */
  surroundings(index: number): string {
    const item = this.items[index] as Item;
    const words = this.wordsAt(index);
    return words && words !== telling([item]) ? words : `${item.name}\n${neighbours(item)}`.replace(/^.*\s*$/, "");
  }
}

/** What a field holds is the person's, and says nothing about its row. */
function telling(items: Item[]): string {
  const words = items.map((item) => (item.kind === "control" && item.role !== "link" ? item.name : wordsOf(item)));
  return words.filter(Boolean).join(" ");
}

function neighbours(item: Item): string {
  const tells = (other: Item) =>
    other !== item && !!wordsOf(other) && (other.kind !== "control" || other.role === "link");
  const siblings = item.parent?.children ?? [];
  const at = siblings.indexOf(item);
  const sides = [siblings.slice(Math.max(at - 10, 0), at).reverse(), siblings.slice(at, at + 10)];
  return [item.parent, ...sides.map((side) => side.find(tells))].map((each) => (each ? wordsOf(each) : "")).join("\n");
}

function rootOf(item: Item): Item {
  return item.parent ? rootOf(item.parent) : item;
}

function recordOf(item: Item): Item | null {
  return item.parent && (isRecord(item.parent) ? item.parent : recordOf(item.parent));
}

/** The element that now stands for an item. `moved`: the page passes its elements from row to row. */
export function recover(old: Item, moved = false): Element | null {
  const before = new Peers(rootOf(old), old);
  const now = new Peers(walk(document.documentElement, { budget: Infinity }).root, old);
  const named = (peers: Peers) => peers.items.filter((item) => item.name === old.name);
  if (before.indexOf(old) < 0) return null;

  const place = before.surroundings(before.indexOf(old));
  const inPlace = (peers: Peers) =>
    peers.items.filter((item, index) => item.name === old.name && peers.surroundings(index) === place);
  const alone = named(before).length === 1 && named(now).length === 1;
  const harmless = !recordOf(old) && !soundsConsequential(old.name);
  // Without words around it, nothing tells one of several namesakes from the others.
  const placed = inPlace(before).length === 1 && (alone || place !== "");
  const [found, ...others] = alone && harmless ? named(now) : placed ? inPlace(now) : [];
  if (!found || others.length) return null;
  // An element that stood beside the old one is its neighbour, unless it has since passed to another row.
  return moved || before.indexOf(found) < 0 || isReused(found.node as Element) ? (found.node as Element) : null;
}

/** Whether an element has passed to another row since its ref was last shown. If so, the ref is retired. */
export function isReused(el: Element): boolean {
  const entry = entryOf(el);
  const old = entry?.shown;
  if (old?.kind !== "control") return false;
  const peers = new Peers(rootOf(old), old);
  const index = peers.indexOf(old);
  if (index < 0 || !peers.rowOf(index)) return false;
  const [then, now] = [peers.wordsAt(index), peers.wordsNowAt(index)];
  if (then === now || !now) return false;

  // Its words are those that another row had, and has lost.
  const heirs = peers.items.flatMap((_, other) => (peers.wordsAt(other) === now ? other : []));
  const shifted = heirs.length > 0 && heirs.every((other) => peers.wordsNowAt(other) !== now);
  const common = new Set(tokens(peers.items.length > 1 ? peers.wordsAt(index ? index - 1 : 1) : old.name));
  const own = tokens(then).filter((word) => !common.has(word));
  const estranged = own.length > 0 && !own.some((word) => tokens(now).includes(word));
  if (!shifted && !(estranged && soundsConsequential(old.name))) return false;
  if (entry) retire(entry);
  return true;
}

function tokens(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}
