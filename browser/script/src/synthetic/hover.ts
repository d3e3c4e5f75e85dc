// No script can put an element into the :hover state. So the page's rules for it are widened, in place, to an attribute.

const MARK = "data-abrowse-hover";
const WIDENED = `:is(:hover, [${MARK}])`;

let marked: Element[] = [];

/** `widen` is for a hover that was asked for. A click goes on with one, and starts none. */
export function showHover(hovered: Element[], widen: boolean): void {
  if (!widen && !marked.length) return;
  if (widen) for (const root of new Set(hovered.map((el) => el.getRootNode() as Document | ShadowRoot))) widenIn(root);
  mark(hovered);
  addEventListener("pointermove", yieldToPerson, true);
}

function mark(elements: Element[]): void {
  for (const el of marked) if (!elements.includes(el)) el.removeAttribute(MARK);
  for (const el of elements) if (!el.hasAttribute(MARK)) el.setAttribute(MARK, "");
  marked = elements;
}

// Browsers also send a move, without movement, when the page shifts under a resting pointer.
function yieldToPerson({ isTrusted, movementX, movementY }: PointerEvent): void {
  if (isTrusted && (movementX || movementY)) mark([]);
}

function widenIn(root: Document | ShadowRoot): void {
  for (const sheet of [...root.styleSheets, ...(root.adoptedStyleSheets ?? [])]) widenRules(sheet);
}

function widenRules(group: CSSStyleSheet | CSSGroupingRule): void {
  let rules: CSSRuleList | undefined;
  try {
    rules = group.cssRules;
  } catch {
    // A style sheet from another site cannot be read.
  }
  for (const rule of rules ?? []) {
    const { selectorText = "" } = rule as CSSStyleRule;
    if (selectorText.includes(":hover") && !selectorText.includes(MARK)) {
      // A class such as .md\:hover\:flex has the word after an escape.
      const widened = selectorText.replace(/\\.|:hover(?![\w-])/g, (found) => (found === ":hover" ? WIDENED : found));
      (rule as CSSStyleRule).selectorText = widened;
    }
    widenRules((rule as CSSImportRule).styleSheet ?? (rule as CSSGroupingRule));
  }
}
