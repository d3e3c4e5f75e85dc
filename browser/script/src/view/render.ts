import { isForeignFrame } from "../dom/tree";
import type { Cursor, Item } from "./item";
import { cursorRef, refFor } from "./refs";

/** Mirrors browser.view. */
export interface View {
  text: string;
  /** The frames that this script cannot enter. Go puts each one's content below its line. */
  frames: { ref: string; line: number; indent: number }[];
  /** The ref after which a cut view goes on. */
  next: string;
}

export interface RenderOptions {
  budget: number;
  depth?: number;
  compact?: boolean;
  /** The items are an unbroken stretch of the page, so that a line can lean on those before it. */
  running?: boolean;
  /** Where the walk stopped. */
  cut?: Cursor | null;
  /** Whether an element is within reach, and so gets a ref. */
  reachable?: (el: Element) => boolean;
}

const MAX_JOINED_LINE = 400;

/** An item's line, without its indent. */
export function lineOf(item: Item, ref = ""): string {
  let line = item.name ? `- ${item.role} ${JSON.stringify(item.name)}` : `- ${item.role}`;
  let marks = item.states.length ? item.states.join(", ") : "";
  if (ref) marks += marks ? `, ref=${ref}` : `ref=${ref}`;
  if (item.url) marks += `${marks ? ", " : ""}url=${item.url.startsWith("data:") ? "data:…" : item.url}`;
  if (marks) line += ` [${marks}]`;
  return item.text ? `${line}: ${item.text.replace(/\r?\n|[\r\u2028\u2029]/g, "\\n")}` : line;
}

/** A list item that begins with a link is headed by that link, and needs no line of its own. */
function ledByLink(item: Item): Item {
  const first = item.children[0];
  const bare = item.role === "listitem" && item.kind === "plain" && !item.name && !item.text && !item.states.length;
  return bare && first?.role === "link" && !first.children.length
    ? { ...first, children: item.children.slice(1) }
    : item;
}

export function render(items: Item[], options: RenderOptions): View {
  const { budget, depth = Infinity, compact, running, cut, reachable } = options;
  const lines: string[] = [];
  const view: View = { text: "", frames: [], next: "" };
  let spent = 0;
  let headingLevel: string | undefined;

  const gapLine = (cursor: Cursor) => `- … cut here; the rest comes after ${(view.next ||= cursorRef(cursor))}`;

  /** A heading states its level only where it differs from that of the heading before. */
  function withoutKnownLevel(heading: Item): Item {
    const [level, ...states] = heading.states;
    const known = level === headingLevel;
    headingLevel = level;
    return known ? { ...heading, states } : heading;
  }

  function joinToLastLine(text: string): boolean {
    const last = lines[lines.length - 1] ?? "";
    if (last.length + text.length > MAX_JOINED_LINE || spent + text.length + 3 > budget) return false;
    lines[lines.length - 1] = `${last} | ${text}`;
    spent += text.length + 3;
    return true;
  }

  function write(siblings: Item[], level: number): boolean {
    const indent = "  ".repeat(level);
    let afterText = false;
    for (const sibling of siblings) {
      const item = running && depth === Infinity ? ledByLink(sibling) : sibling;
      const follows: boolean = afterText;
      afterText = !!running && item.role === "text" && !/[\n\r\u2028\u2029]/.test(item.text);
      if (follows && afterText && joinToLastLine(item.text)) continue;
      if (item.role === "gap") {
        lines.push(indent + (item.text || !cut ? `- … ${item.text}` : gapLine(cut)));
        continue;
      }
      const structural = compact && item.kind !== "control" && !item.name && !item.text && item.role !== "iframe";
      if (!structural) {
        const el = item.node as Element;
        const ref = item.kind !== "plain" && (!reachable || reachable(el)) ? refFor(el, item) : "";
        const line = indent + lineOf(running && item.role === "heading" ? withoutKnownLevel(item) : item, ref);
        spent += line.length + 1;
        if (spent > budget && lines.length) {
          lines.push(indent + gapLine({ node: item.node, offset: 0 }));
          return false;
        }
        if (ref && isForeignFrame(el)) view.frames.push({ ref, line: lines.length, indent: level + 1 });
        lines.push(line);
      }
      const inner = structural ? level : level + 1;
      if (item.children.length && inner <= depth && !write(item.children, inner)) return false;
    }
    return true;
  }

  write(items, 0);
  view.text = lines.join("\n");
  return view;
}
