// The page as plain HTML for Go to turn into Markdown: what is shown, through shadow roots and frames, and no more.

import { isVisible } from "../dom/geometry";
import { searched } from "../dom/scope";
import { squeeze } from "../dom/text";
import { childrenOf, is, isElement, isForeignFrame, isFrame, isText } from "../dom/tree";
import { refFor } from "../view/refs";

const SKIPPED = /^(script|style|noscript|template|head|svg|canvas|input|select|textarea)$/;
const KEPT = /^(h[1-6]|p|ul|ol|li|pre|code|blockquote|table|thead|tbody|tr|td|th|strong|b|em|i|del|hr|br)$/;
const MAX_NESTING = 400;

const escape = (text: string) => text.replace(/[&<"]/g, (char) => `&#${char.charCodeAt(0)};`);

export function readable({ budget }: { budget: number }): { html: string; frames: string[] } {
  const frames: string[] = [];
  const parts: string[] = [];
  let left = budget || Infinity;

  function write(node: Node, depth: number, visible: boolean): void {
    if (isText(node) && visible) {
      parts.push(escape(node.data));
      left -= squeeze(node.data).length;
    }
    if (!isElement(node) || SKIPPED.test(node.localName)) return;
    const style = getComputedStyle(node);
    if (style.display === "none") return;
    // Go puts the frame's own HTML in this place.
    if (isForeignFrame(node) && isVisible(node)) parts.push(`<frame ${frames[frames.push(refFor(node)) - 1]}>`);
    if (is(node, "img")) {
      if (node.alt && !node.src.startsWith("data:"))
        parts.push(`<img alt="${escape(node.alt)}" src="${escape(node.src)}">`);
      return;
    }
    const inline = /^(inline|contents)/.test(style.display);
    const link = is(node, "a") && /^(https?|mailto):/.test(node.href) ? ` href="${escape(node.href)}"` : "";
    const tag =
      depth > MAX_NESTING ? "" : link ? "a" : KEPT.test(node.localName) ? node.localName : inline ? "" : "div";
    const gap = style.display.startsWith("inline-") ? " " : "";
    parts.push(tag ? `<${tag}${link}>` : gap);
    for (const child of shownChildren(node))
      if (left > 0) write(child, depth + (tag ? 1 : 0), style.visibility === "visible");
    parts.push(tag && tag !== "br" && tag !== "hr" ? `</${tag}>` : gap);
  }

  write(searched().documentElement, 0, true);
  return { html: parts.join(""), frames };
}

function shownChildren(el: Element): Iterable<Node> {
  if (isFrame(el)) return el.contentDocument?.children ?? [];
  return is(el, "details") && !el.open ? el.querySelectorAll(":scope > summary") : childrenOf(el);
}
