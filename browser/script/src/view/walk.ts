// Builds the items of a snapshot from the DOM. The walk stops reading at its budget, so its cost follows the answer.

import { isRendered } from "../dom/geometry";
import { styleOf } from "../dom/styles";
import { squeeze } from "../dom/text";
import { is, isElement, parentOf, shadowOf } from "../dom/tree";
import { observe } from "../watch/mutations";
import { classify, optionsOf } from "./classify";
import { distil } from "./distil";
import { considerHost } from "./hosts";
import { type Cursor, isLabelled, type Item, newItem } from "./item";
import { innermostWrapper } from "./wrappers";
import { EDGE, leapFrom, placeOf } from "./screen";

export interface WalkOptions {
  /** Characters; Infinity for none. */
  budget: number;
  interactive?: boolean;
  urls?: boolean;
  /** Where reading begins; "screen" reads only what is on screen. */
  start?: Cursor | "screen";
  /** Whether what is on screen is read also before the start and after the cut. */
  keepScreen?: boolean;
  /** An element to leave out. */
  except?: Element;
  /** An element whose reading is reported in `reached`. */
  landmark?: Element | null;
}

export interface Walked {
  root: Item;
  cut: Cursor | null;
  reached: boolean;
}

/** What an element hands down to its content. */
interface Inherited {
  visible: boolean;
  pointer: boolean;
  muted: boolean;
  pre: boolean;
  inert: boolean;
  ariaHidden: boolean;
}

const [ELEMENT, TEXT] = [1, 3];
const MAX_NESTING = 1000;
const SCREEN_RESERVE = 0.12;
const LINE_COST = 4;
const REF_COST = 13;
const FOREIGN_FRAME_COST = 1000;
const MAX_OPTIONS = 30;
/** Fixed banners hide in wrappers that are off the screen, but seldom deeper than this. */
const SHALLOW = 4;
const UNREAD_TAGS = new Set(["script", "style", "noscript", "template", "head", "title", "desc", "defs", "datalist"]);
const DECORATION_TAGS = new Set(["svg", "img", "i", "span", "input", "select", "textarea", "iframe"]);

export function walk(scope: Element, options: WalkOptions): Walked {
  return new Walker(scope, options).run();
}

class Walker {
  private mode: "seek" | "screen" | "full" | "done";
  private readonly root: Item;
  private open: Item;
  private readonly start: Cursor | null;
  /** Each ancestor of the start, with its child on the way there. */
  private readonly path = new Map<Node, Node>();
  private readonly stops: unknown[];
  private readonly limit: number;
  private spent = 0;
  private indent = 0;
  private nesting = 0;
  private clickables = 0;
  private cut: Cursor | null = null;
  private reached = false;
  private text = "";
  private textNode: Node | null = null;
  private textIsPre = false;
  /** The link that has just ended within a line. The text that runs on from it goes on its line. */
  private sentenceAt: Item | null = null;

  constructor(
    private readonly scope: Element,
    private readonly options: WalkOptions,
  ) {
    const { start, keepScreen, budget } = options;
    this.root = this.open = newItem("root", scope, null);
    this.start = typeof start === "object" ? start : null;
    this.mode = !start ? "full" : start === "screen" || keepScreen ? "screen" : "seek";
    this.stops = [options.except, options.landmark];
    this.limit = keepScreen ? budget * (1 - SCREEN_RESERVE) : budget;
    for (let node = this.start?.node, parent; node && (parent = parentOf(node)); node = parent)
      this.path.set(parent, node);
  }

  run(): Walked {
    observe(this.scope.ownerDocument);
    const outer = parentOf(this.scope);
    const pointer = !!outer && getComputedStyle(outer).cursor === "pointer";
    this.visit(this.scope, { visible: true, pointer, muted: false, pre: false, inert: false, ariaHidden: false });
    this.endText();
    return { root: this.root, cut: this.cut, reached: this.reached };
  }

  private visit(node: Node, inherited: Inherited): void {
    if (node === this.start?.node && !this.cut) this.mode = "full";
    if (this.mode === "seek" && !this.path.has(node)) return;
    if (this.mode === "full" && this.isSpent()) this.stopAt(node, 0);
    if (this.mode === "screen" && this.spent > this.options.budget) this.stopAt(node, 0);
    if (this.mode === "done") return;
    const type = node.nodeType;
    if (type === TEXT) this.readText(node as Text, inherited);
    else if (type === ELEMENT && this.nesting < MAX_NESTING) {
      this.nesting++;
      this.readElement(node as Element, inherited);
      this.nesting--;
    } else if (type === ELEMENT) this.add(newItem("gap", node, this.open, `nested over ${MAX_NESTING} deep: left out`));
  }

  // A row is finished if it can be, so that the next piece starts with a whole one.
  private isSpent(): boolean {
    if (this.spent + this.text.length <= this.limit) return false;
    const inRow = this.open.role === "row" || this.open.parent?.role === "row";
    return !inRow || this.spent + this.text.length > this.limit * 1.02;
  }

  private stopAt(node: Node, offset: number): void {
    this.endText();
    const wasFull = this.mode === "full";
    this.mode = wasFull && this.options.keepScreen ? "screen" : "done";
    if (this.cut) return;
    this.cut = { node, offset };
    this.open.children.push(newItem("gap", node, this.open));
  }

  private readText(node: Text, { visible, muted, pre }: Inherited): void {
    if (!visible || muted || (this.options.interactive && !this.clickables)) return;
    const offset = node === this.start?.node ? this.start.offset : 0;
    let data = offset ? node.data.slice(offset) : node.data;
    if (!this.textNode) {
      if (!/\S/.test(data)) return;
      this.textNode = node;
      this.textIsPre = pre;
    }
    const room = Math.max(
      (this.mode === "full" ? this.limit : this.options.budget) - this.spent - this.text.length,
      200,
    );
    const tooLong = data.length > room;
    // Line breaks are written as two characters, and a cut falls between words where it can.
    if (tooLong) data = data.slice(0, room * 0.9).replace(/(\s)\S{1,40}$|[\ud800-\udbff]$/, "$1");
    this.text += data;
    if (tooLong) this.stopAt(node, offset + data.length);
  }

  private endText(): void {
    if (this.textNode) this.addText(this.textNode);
    this.sentenceAt = null;
  }

  private addText(node: Node): void {
    const text = this.textIsPre ? this.text.trimEnd() : squeeze(this.text);
    const before = this.open.children[this.open.children.length - 1];
    const isLabel = before?.name === text && isLabelled(before);
    if (!isLabel && before && before === this.sentenceAt && !this.textIsPre) {
      before.text = text;
      this.spent += text.length + 2;
    } else if (!isLabel && text) this.add(newItem("text", node, this.open, text));
    this.text = "";
    this.textNode = null;
  }

  private add(item: Item): void {
    this.open.children.push(item);
    this.spent += this.costOf(item);
  }

  private costOf(item: Item): number {
    const words = item.role.length + item.name.length + item.text.length + item.url.length + 12 * item.states.length;
    return words + 2 * this.indent + LINE_COST + (item.kind === "plain" ? 1 : REF_COST);
  }

  private readElement(given: Element, outer: Inherited): void {
    const tag = given.localName;
    const el = tag === "div" && this.mode === "full" ? innermostWrapper(given, this.stops) : given;
    if (!el) return;
    if (UNREAD_TAGS.has(tag) || el === this.options.except) return;
    if (tag === "br") return this.endText();
    const style = styleOf(el);
    const display = style.display;
    if (display === "none" && !(tag === "area" && isRendered(el))) return;
    const marked = el.hasAttributes();
    const hidesItself = marked && el.getAttribute("aria-hidden") === "true";
    if (hidesItself && (DECORATION_TAGS.has(tag) || display === "inline")) return;
    // What neither a screen reader nor an eye gets only takes up room, as a copy of a label does.
    const ariaHidden = hidesItself || outer.ariaHidden;
    if (ariaHidden && tag !== "input" && style.opacity === "0") return;
    if (el === this.options.landmark && this.mode === "full") this.reached = true;
    considerHost(el, tag);

    const inline = display === "inline" || display === "contents";
    const block = !inline && !display.startsWith("inline");
    const visible = style.visibility === "visible";
    const pointer = style.cursor === "pointer";
    const inert = outer.inert || (marked && el.hasAttribute("inert"));
    const reading = visible ? classify(el, tag, pointer && !outer.pointer, this.open, !!this.options.urls) : null;
    const item = reading?.item && this.wants(reading.item, outer) ? reading.item : null;
    const content = block && style.contentVisibility === "hidden" ? "none" : (reading?.content ?? "all");
    const muted = content === "controls" || outer.muted;
    const inner = {
      visible,
      pointer: pointer || item?.kind === "control",
      muted,
      pre: outer.pre || tag === "pre",
      inert,
      ariaHidden,
    };

    if (block || item) this.endText();
    else if (!inline) this.text += " ";
    if (item) this.enter(item, inert);
    if (content !== "none") this.readContent(el, tag, inner);
    if (block || item) this.endText();
    else if (!inline) this.text += " ";
    if (item) this.leave(item);
    const isBare = item?.role === "link" && !item.text && !item.children.length;
    if (isBare && inline && this.open.kind !== "control") this.sentenceAt = item;
  }

  private wants(item: Item, { muted }: Inherited): boolean {
    if (item.kind === "control") return !(muted && item.role === "clickable");
    if (item.role === "iframe" || item.url) return true;
    return !muted && (!this.options.interactive || item.role.endsWith("dialog") || item.role === "heading");
  }

  private enter(item: Item, inert: boolean): void {
    if (inert) item.kind = "plain";
    this.spent += this.costOf(item);
    this.open = item;
    this.indent++;
    if (item.role === "clickable" || item.role === "heading") this.clickables++;
    const el = item.node as Element;
    if (is(el, "select") && !this.options.interactive) {
      for (const option of optionsOf(el, item, this.limit < Infinity ? MAX_OPTIONS : Infinity)) this.add(option);
    }
  }

  private leave(item: Item): void {
    this.open = item.parent ?? this.root;
    this.indent--;
    if (item.role === "clickable" || item.role === "heading") this.clickables--;
    const cost = this.costOf(item);
    const kept = distil(item);
    if (kept[0] !== item) this.spent -= cost;
    const before = this.open.children[this.open.children.length - 1];
    if (before?.role === "text" && before.text === kept[0]?.name && isLabelled(kept[0])) this.open.children.pop();
    for (const each of kept) {
      each.parent = this.open;
      this.open.children.push(each);
    }
  }

  private readContent(el: Element, tag: string, inherited: Inherited): void {
    if (tag === "iframe" || tag === "frame") return this.readFrame(el as HTMLIFrameElement, inherited);
    if (tag === "details" && !(el as HTMLDetailsElement).open)
      return this.readNodes(el.querySelectorAll(":scope > summary:first-of-type"), inherited);
    const assigned = tag === "slot" ? (el as HTMLSlotElement).assignedNodes() : null;
    if (assigned?.length) return this.readNodes(assigned, inherited);
    const shadow = shadowOf(el);
    if (shadow) observe(shadow);

    let child: Node | null = (this.mode === "seek" && this.path.get(el)) || (shadow ?? el).firstChild;
    for (let misses = 0; child && this.mode !== "done";) {
      const place = this.mode === "screen" && !this.path.has(child) ? placeOf(child) : "on";
      if (place === "on" || place === "boxless" || this.mayHoldBanner(child)) this.visit(child, inherited);
      if (place === "on") misses = 0;
      const leap = place !== "boxless" && place !== "on" && ++misses === EDGE;
      child = leap ? leapFrom(child, place) : child.nextSibling;
    }
  }

  private mayHoldBanner(node: Node): boolean {
    return this.nesting < SHALLOW && isElement(node) && /^(div|footer|html|body)$|-/.test(node.localName);
  }

  private readNodes(nodes: Iterable<Node>, inherited: Inherited): void {
    for (const node of nodes) {
      const place = this.mode === "screen" ? placeOf(node) : "on";
      if (place === "on" || place === "boxless") this.visit(node, inherited);
    }
  }

  private readFrame(frame: HTMLIFrameElement, inherited: Inherited): void {
    const doc = frame.contentDocument;
    if (!doc) this.spent += FOREIGN_FRAME_COST;
    if (!doc?.documentElement) return;
    observe(doc);
    this.visit(doc.documentElement, { ...inherited, pointer: false, muted: false });
  }
}
