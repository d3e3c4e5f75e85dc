// An element's computed style is a live object, and making one takes as long as two readings from it.

const [own, before, after] = [newStyles(), newStyles(), newStyles()];

function newStyles() {
  return new WeakMap<Element, CSSStyleDeclaration>();
}

/** getComputedStyle, for the code that every walk runs on every element. */
export function styleOf(el: Element, pseudo?: "::before" | "::after"): CSSStyleDeclaration {
  const styles = !pseudo ? own : pseudo === "::before" ? before : after;
  let style = styles.get(el);
  if (!style) styles.set(el, (style = getComputedStyle(el, pseudo)));
  return style;
}
