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
  /** Where the walk stopped. */
  cut?: Cursor | null;
  /** Whether an element is within reach, and so gets a ref. */
  reachable?: (el: Element) => boolean;
}

/** An item's line, without its indent. */
export function lineOf(item: Item, ref = ""): string {
  let line = item.name ? `- ${item.role} ${JSON.stringify(item.name)}` : `- ${item.role}`;
  let marks = item.states.length ? item.states.join(", ") : "";
  if (ref) marks += marks ? `, ref=${ref}` : `ref=${ref}`;
  if (item.url) marks += `${marks ? ", " : ""}url=${item.url.startsWith("data:") ? "data:…" : item.url}`;
  if (marks) line += ` [${marks}]`;
  return item.text ? `${line}: ${item.text.replace(/\r?\n|[\r\u2028\u2029]/g, "\\n")}` : line;
}

export function render(items: Item[], { budget, depth = Infinity, compact, cut, reachable }: RenderOptions): View {
  const lines: string[] = [];
  const view: View = { text: "", frames: [], next: "" };
  let spent = 0;

  const gapLine = (cursor: Cursor) => `- … cut here; the rest comes after ${(view.next ||= cursorRef(cursor))}`;

  function write(siblings: Item[], level: number): boolean {
    const indent = "  ".repeat(level);
    for (const item of siblings) {
      if (item.role === "gap") {
        lines.push(indent + (item.text || !cut ? `- … ${item.text}` : gapLine(cut)));
        continue;
      }
      const structural = compact && item.kind !== "control" && !item.name && !item.text && item.role !== "iframe";
      if (!structural) {
        const el = item.node as Element;
        const ref = item.kind !== "plain" && (!reachable || reachable(el)) ? refFor(el, item) : "";
        const line = indent + lineOf(item, ref);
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
