// What changed since the caller last saw the page.
// A page that fits a snapshot is read again whole. Of a larger one, only the screen and what was mutated are read.

import { isControl, roleOf } from "../aria/roles";
import { isRendered } from "../dom/geometry";
import { shorten } from "../dom/text";
import { closest, isAlive, isElement, parentOf } from "../dom/tree";
import { takeVanishedMessages } from "../watch/messages";
import { markTold, mutatedNodes, screenStamp } from "../watch/mutations";
import { flatten, type Item, newItem, wordsOf } from "./item";
import { openModal, reachWith } from "./modal";
import { noteItem } from "./refs";
import { lineOf, render, type View } from "./render";
import { walk, type Walked } from "./walk";

interface Seen {
  item: Item;
  line: string;
  /** The reading that it came from, and its position there. */
  reading: Item;
  position: number;
}

type Lines = Map<Node, Seen>;

interface Baseline {
  whole: boolean;
  lines: Lines;
}

const SMALL_PAGE = 30_000;
const MAX_LINES = 4000;
const MAX_MUTATED_PARTS = 50;
const MAX_GONE = 8;

let baseline: Baseline | null = null;
/** What the caller has been given since. It takes effect with the next action, because an answer can be discarded. */
let offered: (() => Baseline | null) | null = null;
let owed = false;
/** The stamp of the screen that the last list of changes took in. */
let knownScreen = "";

export function markSeen({ root, cut }: Walked): void {
  owed = false;
  knownScreen = "";
  markTold();
  takeVanishedMessages();
  offered = () => (flatten(root).length > MAX_LINES ? null : { whole: !cut, lines: linesOf([root]) });
}

/** The caller saw only a modal. If that is all it ever saw, it is owed the page when the modal closes. */
export function markOwed(): void {
  owed ||= !baseline && !offered;
}

export function isPageOwed(): boolean {
  return owed && !openModal();
}

export function hasBeenSeen(): boolean {
  return !!baseline || !!offered;
}

export function startComparing(): void {
  if (offered) baseline = offered();
  offered = null;
  if (!baseline || baseline.lines.size > MAX_LINES) {
    const { root, cut } = walk(document.documentElement, { budget: SMALL_PAGE });
    baseline = { whole: !cut, lines: linesOf([root]) };
    knownScreen = "";
    markTold();
  }
}

/** What scrolling brings into view on a large page was there before, and is no change. */
export function overlookScreen(ifStirred = false): void {
  if (!baseline || baseline.whole || (ifStirred && knownScreen === screenStamp())) return;
  const touched = new Set(mutatedNodes());
  const isNew = (node: Node) => touched.size > 0 && (touched.has(node) || closest(node, (el) => touched.has(el)));
  for (const [node, seen] of linesOf([readScreen()])) {
    if (!baseline.lines.has(node) && !isNew(node)) baseline.lines.set(node, seen);
  }
}

function readScreen(): Item {
  return walk(document.documentElement, { budget: SMALL_PAGE, start: "screen" }).root;
}

function linesOf(readings: Item[]): Lines {
  const lines: Lines = new Map();
  for (const reading of readings) {
    flatten(reading).forEach((item, position) => {
      if (item.role === "gap" || lines.has(item.node)) return;
      const line = lineOf(item.url ? { ...item, url: "" } : item);
      lines.set(item.node, { item, line, reading, position });
    });
  }
  return lines;
}

/** `withScreen` adds all that is on the screen of a large page, for a caller that has scrolled. */
export function changes(budget: number, withScreen: boolean): View {
  const before = baseline ?? { whole: false, lines: new Map<Node, Seen>() };
  const page = before.whole ? walk(document.documentElement, { budget: 2 * SMALL_PAGE }) : null;
  const whole = !!page && !page.cut;
  const readings = page && whole ? [page.root] : [readScreen(), ...readMutated()];
  const now = linesOf(readings);

  const gone = [...before.lines.values()].filter(({ item }) => !now.has(item.node) && (whole || !isShown(item.node)));
  const lines = whole ? now : new Map([...before.lines, ...now]);
  for (const { item } of gone) lines.delete(item.node);
  offered = () => ({ whole, lines });
  knownScreen = screenStamp();
  markTold();

  const { changed, lost } = compare(before.lines, now, gone);
  if (withScreen && !whole && readings[0]) for (const item of flatten(readings[0])) changed.add(item);
  for (const { item } of now.values()) if (item.kind === "control") noteItem(item);

  const shown = readings.flatMap((reading) => outline(reading.children, changed));
  const hasRefs = shown.some((item) => [item, ...flatten(item)].some(({ kind }) => kind !== "plain"));
  const view = render(shown, { budget, reachable: hasRefs ? reachWith(openModal()) : undefined });
  const sections = view.text ? [`New or changed:\n${view.text}`] : [];
  for (const frame of view.frames) frame.line++;
  const known = (text: string) =>
    gone.some(({ item }) => !!wordsOf(item) && text.includes(wordsOf(item).slice(0, 100)));
  const brief = takeVanishedMessages().filter((text) => !known(text));
  if (brief.length) sections.push(`Shown for a moment:\n${brief.map((text) => `- text: ${text}`).join("\n")}`);
  if (lost.length) sections.push(`Gone:\n${listLost(lost)}`);
  return { ...view, text: sections.join("\n") };
}

function isShown(node: Node): boolean {
  const el = isElement(node) ? node : parentOf(node);
  // Options and styled checkboxes are shown by another element.
  return isAlive(node) && !!el && (isRendered(el) || el.matches("option,input"));
}

function readMutated(): Item[] {
  const isUnit = (el: Element) =>
    isControl(roleOf(el)) || !/^(inline|contents|table-cell)/.test(getComputedStyle(el).display);
  const parts = new Set<Element>();
  for (const node of mutatedNodes()) {
    const unit = isAlive(node) && closest(node, isUnit);
    if (unit && isRendered(unit) && parts.size < MAX_MUTATED_PARTS) parts.add(unit.closest("tr,[role=row]") ?? unit);
  }
  return [...parts].map((part) => walk(part, { budget: SMALL_PAGE / parts.size }).root);
}

/** Where a text stood, so that new text in the same place counts as a change rather than as a loss. */
const homeOf = ({ item }: Seen) => item.home ?? item.node.parentNode;

function compare(before: Lines, now: Lines, gone: Seen[]): { changed: Set<Item>; lost: Item[] } {
  // A framework may draw the same text with new nodes. That is no change, but a new control has a new ref.
  const twins = new Map<string, Seen[]>();
  for (const seen of [...gone].reverse()) {
    const same = twins.get(seen.line);
    if (same) same.push(seen);
    else twins.set(seen.line, [seen]);
  }
  const replaced = new Set<Seen>();
  const changed = new Set<Item>();
  const rewritten = new Set<Node | null>();
  const kept: [Seen, Seen][] = [];
  for (const [node, seen] of now) {
    const twin = before.has(node) ? undefined : twins.get(seen.line)?.pop();
    if (twin) replaced.add(twin);
    const old = before.get(node) ?? (seen.item.kind === "control" ? undefined : twin);
    if (old?.line !== seen.line) changed.add(seen.item);
    // One bare row is like another, so a twin's place says nothing about the order.
    else if (!twin || wordsOf(seen.item)) kept.push([old, seen]);
    if (!old && seen.item.role === "text") rewritten.add(homeOf(seen));
  }
  for (const item of reordered(kept)) changed.add(item);
  const lost = gone.filter(
    (seen) => !replaced.has(seen) && !(seen.item.role === "text" && rewritten.has(homeOf(seen))),
  );
  return { changed, lost: lost.map((seen) => seen.item) };
}

/** The lines that a sort or a drag has moved: those with an earlier line after them, or a later one before. */
function reordered(kept: [Seen, Seen][]): Item[] {
  const [firstOld, firstNew] = kept[0] ?? [];
  const comparable = kept.filter(
    ([old, seen]) => old.reading === firstOld?.reading && seen.reading === firstNew?.reading,
  );
  const sorted = comparable.map(([old]) => old.position).sort((a, b) => a - b);
  return comparable.filter(([old], index) => old.position !== sorted[index]).map(([, seen]) => seen.item);
}

/** The changed items, each under the nearest ancestor whose words say where it is. */
function outline(items: Item[], changed: Set<Item>): Item[] {
  return items.flatMap((item) => {
    const children = outline(item.children, changed);
    const locates = (wordsOf(item) || item.role === "row") && item.children.some((child) => changed.has(child));
    return changed.has(item) || locates ? { ...item, children } : children;
  });
}

function listLost(lost: Item[]): string {
  const all = new Set(lost);
  const worded = (item: Item) => !!wordsOf(item) || item.role === "listbox" || item.role === "menu";
  const standsFor = (item: Item | null): boolean => !!item && all.has(item) && (worded(item) || standsFor(item.parent));
  const outermost = lost.filter((item) => worded(item) && !standsFor(item.parent));
  const lines = (outermost.length ? outermost : lost).map(({ role, node, name, text }) =>
    lineOf({ ...newItem(role, node, null, shorten(text, 60)), name: shorten(name, 60) }),
  );
  if (lines.length > MAX_GONE) lines.splice(MAX_GONE - 1, Infinity, `- … ${lines.length - MAX_GONE + 1} more`);
  return lines.join("\n");
}
