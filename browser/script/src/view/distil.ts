// Takes out of a finished item whatever says nothing, or says it twice.

import { CELLS } from "../aria/roles";
import type { Item } from "./item";

const LEAD_WITH_TEXT = new Set([
  "listitem",
  "row",
  "cell",
  "alert",
  "status",
  "tooltip",
  "blockquote",
  "timer",
  "combobox",
]);
const SHOWN_WHEN_EMPTY = new Set([
  "iframe",
  "canvas",
  "video",
  "audio",
  "progressbar",
  "meter",
  "dialog",
  "alertdialog",
]);
const MAX_JOINED_TEXT = 300;

const isPlainText = (item: Item) => item.role === "text";

/** The items that stand for `item` in its parent. */
export function distil(item: Item): Item[] {
  if (item.role === "table" && isLayout(item)) return columnsOf(item);
  if (item.role === "row") joinCells(item);
  else if (item.name) dropRepeatedName(item);
  if (CELLS.has(item.role) && item.kind === "plain" && item.parent?.role === "row") return [item];

  const first = item.children[0];
  const bare = item.kind === "plain" && !item.name && !item.text;
  if (!first) return bare && !SHOWN_WHEN_EMPTY.has(item.role) ? [] : [item];
  if (item.children.length === 1) {
    if (bare && item.role === "listitem") return item.children;
    if (bare && item.role === "blockquote" && isPlainText(first)) return [{ ...first, text: `> ${first.text}` }];
    if (item.role === "clickable" && !item.name && first.kind === "control") return item.children;
  }
  if (!item.name && (item.role === "heading" || item.role === "clickable" || CELLS.has(item.role))) {
    item.name = takeText(item);
  } else if (!item.text && (item.kind === "control" || LEAD_WITH_TEXT.has(item.role))) {
    item.text = takeText(item);
  }
  return [item];
}

/** A table of one row whose cells hold whole lists or articles only sets them side by side. */
function isLayout({ node, name, children }: Item): boolean {
  const hasColumns = children[0]?.children.some((cell) => cell.role === "cell" && cell.children.length > 1);
  return !name && !!hasColumns && (node as HTMLTableElement).rows?.length === 1;
}

function columnsOf(table: Item): Item[] {
  const unwrap = (item: Item): Item[] => {
    if ((item.role !== "row" && item.role !== "cell") || item.kind !== "plain" || item.name) return [item];
    const lead = item.text ? [{ ...item, role: "text", children: [] }] : [];
    return [...lead, ...item.children.flatMap(unwrap)];
  };
  return table.children.flatMap(unwrap);
}

/** Removes the text that leads the content, or all of it if there is only a little text. */
function takeText(item: Item): string {
  const count = isShortText(item.children) ? item.children.length : Number(item.children[0]?.role === "text");
  return joined(item.children.splice(0, count));
}

function joined(texts: Item[]): string {
  return texts.map((item) => item.text).join(" ");
}

function isShortText(items: Item[]): boolean {
  return items.every(isPlainText) && (items.length < 2 || joined(items).length <= MAX_JOINED_TEXT);
}

function dropRepeatedName(item: Item): void {
  const first = item.children[0];
  if (!first || first.kind === "control" || (first.name || first.text) !== item.name) return;
  if (first.role === "heading" && !item.role.endsWith("dialog")) item.name = "";
  else if (!first.children.length) item.children.shift();
}

/** Puts neighbouring cells of plain text on one line, and lets a lone control stand for its cell. */
function joinCells(row: Item): void {
  const parts: Item[] = [];
  let line: Item | null = null;
  for (const cell of row.children) {
    const plain = CELLS.has(cell.role) && cell.kind === "plain";
    if (plain && isShortText(cell.children)) {
      const text = joined(cell.children) || cell.name;
      if (line) line.text += ` | ${text}`;
      else parts.push((line = { ...cell, role: "text", name: "", text, states: [], children: [] }));
      continue;
    }
    line = null;
    if (plain && cell.children.length === 1) parts.push(...cell.children);
    else parts.push(plain ? { ...cell, role: "cell", text: takeText(cell) } : cell);
  }
  for (const part of parts) {
    part.parent = row;
    if (isPlainText(part) && !part.text) part.role = "cell";
  }
  row.children = parts;
}
