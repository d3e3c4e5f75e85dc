// What a person points at in the live view.

import { describe, type Description } from "../aria/describe";
import { isControl, roleOf } from "../aria/roles";
import { elementAt, outOfFrame, type Point } from "../dom/geometry";
import { closest, frameOf, isForeignFrame, isFrame, windowOf } from "../dom/tree";
import { box } from "./properties";

/** Mirrors browser.Pointed. */
interface Pointed {
  element: Description;
  selector: string;
  box: ReturnType<typeof box>;
  foreign: boolean;
}

export function pointAt(point: Point): Pointed {
  const hit = deepestAt(document, point);
  // The icon inside a button means the button.
  const el = closest(hit, (each) => isControl(roleOf(each))) ?? hit;
  const element = describe(el);
  const target = { by: "ref", value: element.ref } as const;
  return { element, selector: selectorOf(el), box: box({ target, name: "" }), foreign: isForeignFrame(el) };
}

function deepestAt(doc: Document, point: Point): Element {
  const el = elementAt(doc, point) ?? doc.documentElement;
  if (!isFrame(el) || !el.contentDocument) return el;
  const corner = outOfFrame(el, { x: 0, y: 0 });
  return deepestAt(el.contentDocument, { x: point.x - corner.x, y: point.y - corner.y });
}

/** The shortest path from the element upwards that matches it alone. */
function selectorOf(el: Element): string {
  const root = el.getRootNode() as Document | ShadowRoot;
  let path = stepTo(el);
  for (let up = el.parentElement; up && root.querySelectorAll(path).length > 1; up = up.parentElement) {
    path = `${stepTo(up)} > ${path}`;
  }
  const host = root.nodeType === 9 ? frameOf(windowOf(el)) : (root as ShadowRoot).host;
  return host ? `${selectorOf(host)} >>> ${path}` : path;
}

/** Tells an element from its siblings, in the words that a search of the source would find. */
function stepTo(el: Element): string {
  const [id, testID] = [el.getAttribute("id"), el.getAttribute("data-testid")];
  const classes = [...el.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`);
  let step = CSS.escape(el.localName) + classes.join("");
  if (testID) step = `[data-testid="${CSS.escape(testID)}"]`;
  else if (id) step = `#${CSS.escape(id)}`;
  const siblings = [...(el.parentNode?.children ?? [])];
  const shared = siblings.some((other) => other !== el && other.matches(step));
  return shared ? `${step}:nth-child(${siblings.indexOf(el) + 1})` : step;
}
