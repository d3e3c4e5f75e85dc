import { frameOf, windowOf } from "./tree";

/** The shortest path from the element upwards that matches it alone. */
export function selectorOf(el: Element): string {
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
