/** One line of a snapshot, before it is rendered. */
export interface Item {
  /** An ARIA role, or "text", "clickable" or "gap". */
  role: string;
  /** The element, or the first text node of a run of text. */
  node: Node;
  /** The element that held a text when it was read. A page may replace the text node and keep this. */
  home: Node | null;
  name: string;
  /** The value, or the text that leads the content. */
  text: string;
  states: string[];
  /** A control can be acted on; a scope only pointed at. Both get a ref. */
  kind: "control" | "scope" | "plain";
  url: string;
  parent: Item | null;
  children: Item[];
}

/** A place in the page from which a walk can go on. */
export interface Cursor {
  node: Node;
  /** How much of a long text node has been shown. */
  offset: number;
}

export function newItem(role: string, node: Node, parent: Item | null, text = ""): Item {
  return {
    role,
    node,
    home: role === "text" ? node.parentNode : null,
    name: "",
    text,
    states: [],
    kind: "plain",
    url: "",
    parent,
    children: [],
  };
}

/** The item's descendants, in page order. */
export function flatten(item: Item, into: Item[] = []): Item[] {
  for (const child of item.children) {
    into.push(child);
    flatten(child, into);
  }
  return into;
}

export function wordsOf(item: Item): string {
  return item.name && item.text ? `${item.name} ${item.text}` : item.name || item.text;
}

/** Whether the item is one record among others like it. */
export function isRecord(item: Item): boolean {
  return item.role === "row" || item.role === "listitem" || item.role === "article";
}

/** Whether an item has its name from elsewhere, so that the same text beside it is its label. */
export function isLabelled(item: Item): boolean {
  return !!item.name && (item.node as Element).matches("[aria-labelledby],[aria-label]");
}
