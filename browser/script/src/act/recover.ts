// A framework may replace an element with its double. The ref follows only where one element can be meant.

import { soundsConsequential } from "../aria/describe";
import { flatten, isRecord, type Item, wordsOf } from "../view/item";
import { walk } from "../view/walk";

export function recover(old: Item): Element | null {
  const before = namesakes(rootOf(old), old);
  const everShown = new Set(before.map((item) => item.node));
  const now = namesakes(walk(document.documentElement, { budget: Infinity }).root, old);

  const place = surroundings(old);
  const inPlace = (items: Item[]) => items.filter((item) => surroundings(item) === place);
  const alone = before.length === 1 && now.length === 1;
  const harmless = !recordOf(old) && !soundsConsequential(old.name);
  // Without words around it, nothing tells one of several namesakes from the others.
  const placed = inPlace(before).length === 1 && (alone || place.trim() !== "");
  const [found, ...others] = alone && harmless ? now : placed ? inPlace(now) : [];
  return found && !others.length && !everShown.has(found.node) ? (found.node as Element) : null;
}

function rootOf(item: Item): Item {
  return item.parent ? rootOf(item.parent) : item;
}

function namesakes(root: Item, old: Item): Item[] {
  const same = (item: Item) =>
    item.role === old.role && item.name === old.name && item.node.nodeName === old.node.nodeName;
  return flatten(root).filter(same);
}

function recordOf(item: Item): Item | null {
  return item.parent && (isRecord(item.parent) ? item.parent : recordOf(item.parent));
}

/** The words that say whose control this is: those of its row, or else the nearest text on either side. */
function surroundings(item: Item): string {
  const telling = (other: Item) =>
    other !== item && !!wordsOf(other) && (other.kind !== "control" || other.role === "link");
  const record = recordOf(item);
  if (record)
    return [record, ...flatten(record)]
      .map((each) => each.name + (each.kind === "control" ? "" : each.text))
      .join("\n");
  const siblings = item.parent?.children ?? [];
  const at = siblings.indexOf(item);
  const sides = [siblings.slice(Math.max(at - 10, 0), at).reverse(), siblings.slice(at, at + 10)];
  return [item.parent, ...sides.map((side) => side.find(telling))]
    .map((each) => (each ? wordsOf(each) : ""))
    .join("\n");
}
