// The tree as it is rendered: through shadow roots, slots and same-origin frames.
// Nodes may belong to another frame's realm, so nothing here uses instanceof.

const closedRoots = new WeakMap<Element, ShadowRoot>();

export function isElement(node: Node): node is Element {
  return node.nodeType === 1;
}

export function isText(node: Node): node is Text {
  return node.nodeType === 3;
}

export function is<Tag extends keyof HTMLElementTagNameMap>(el: Element, tag: Tag): el is HTMLElementTagNameMap[Tag] {
  return el.localName === tag;
}

export function isFrame(el: Element): el is HTMLIFrameElement {
  return el.localName === "iframe" || el.localName === "frame";
}

/** A frame from another origin, which only a driver can enter. */
export function isForeignFrame(el: Element): boolean {
  return isFrame(el) && !el.contentDocument;
}

/** Lets the script into a closed shadow root that the driver has found. */
export function adoptRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export function shadowOf(el: Element): ShadowRoot | null {
  return el.shadowRoot ?? closedRoots.get(el) ?? null;
}

export function windowOf(node: Node): Window & typeof globalThis {
  return (node.ownerDocument ?? (node as Document)).defaultView ?? window;
}

/** The element that holds a window, if it is within this script's reach. */
export function frameOf(win: Window): Element | null {
  return win === window ? null : win.frameElement;
}

function slotOf(node: Node): Element | null {
  const slot = (node as Element | Text).assignedSlot;
  if (slot) return slot;
  const closed = node.parentElement && closedRoots.get(node.parentElement);
  return closed
    ? ([...closed.querySelectorAll("slot")].find((each) => each.assignedNodes().includes(node)) ?? null)
    : null;
}

export function parentOf(node: Node): Element | null {
  const parent = slotOf(node) ?? node.parentNode;
  if (!parent || isElement(parent)) return parent;
  return parent.nodeType === 9 ? frameOf(windowOf(parent)) : ((parent as ShadowRoot).host ?? null);
}

export function childrenOf(el: Element): Node[] {
  const nodes = is(el, "slot") ? el.assignedNodes() : [];
  if (nodes.length) return nodes;
  // Iterating over childNodes takes ten times as long.
  for (let child = (shadowOf(el) ?? el).firstChild; child; child = child.nextSibling) nodes.push(child);
  return nodes;
}

/** The node itself or its nearest ancestor that passes the test. */
export function closest(node: Node, test: (el: Element) => boolean): Element | null {
  let el = isElement(node) ? node : parentOf(node);
  while (el && !test(el)) el = parentOf(el);
  return el;
}

export function contains(outer: Element, inner: Node): boolean {
  return closest(inner, (el) => el === outer) !== null;
}

/** A node of a frame that has navigated away is still "connected", to its dead document. */
export function isAlive(node: Node): boolean {
  return node.isConnected && !!(node.ownerDocument ?? (node as Document)).defaultView;
}

/** The root, then every shadow root and same-origin document below it. */
export function* rootsUnder(root: ParentNode): Generator<ParentNode> {
  yield root;
  const hosts = [...root.querySelectorAll("*")];
  if (isElement(root as Node)) hosts.unshift(root as Element);
  for (const el of hosts) {
    const inner = isFrame(el) ? el.contentDocument : shadowOf(el);
    if (inner) yield* rootsUnder(inner);
  }
}

export function queryDeep(root: ParentNode, selector: string): Element[] {
  return [...rootsUnder(root)].flatMap((each) => [...each.querySelectorAll(selector)]);
}

export function focusedElement(): Element | null {
  let el = document.activeElement;
  for (;;) {
    const inner = el && (isFrame(el) ? el.contentDocument : shadowOf(el))?.activeElement;
    if (!inner) return el;
    el = inner;
  }
}

export function elementsById(el: Element, attribute: string): Element[] {
  const root = el.getRootNode() as Document | ShadowRoot;
  const ids = el.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}
