// `input.labels` searches the whole document for each field, so a form of n fields would cost n².

const LABELABLE = new Set(["button", "input", "meter", "output", "progress", "select", "textarea"]);

let index = new Map<Node, Map<string, HTMLLabelElement[]>>();

/** The index holds for one call, during which the page cannot change. */
export function forgetLabels(): void {
  index = new Map();
}

function labelsByTarget(root: Node): Map<string, HTMLLabelElement[]> {
  let labels = index.get(root);
  if (!labels) {
    index.set(root, (labels = new Map()));
    for (const label of (root as ParentNode).querySelectorAll<HTMLLabelElement>("label[for]")) {
      labels.set(label.htmlFor, [...(labels.get(label.htmlFor) ?? []), label]);
    }
  }
  return labels;
}

export function labelsOf(el: Element, tag = el.localName): HTMLLabelElement[] {
  if (!LABELABLE.has(tag) && !tag.includes("-")) return [];
  const labels = (el.id && labelsByTarget(el.getRootNode()).get(el.id)) || [];
  const around = el.closest("label");
  return (around && !labels.includes(around) ? [around, ...labels] : labels).filter((label) => label.control === el);
}
