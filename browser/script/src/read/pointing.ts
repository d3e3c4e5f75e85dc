// What a person points at in the live view.

import { describe, type Description } from "../aria/describe";
import { isControl, roleOf } from "../aria/roles";
import { elementAt, outOfFrame, type Point } from "../dom/geometry";
import { selectorOf } from "../dom/selector";
import { closest, isForeignFrame, isFrame } from "../dom/tree";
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
