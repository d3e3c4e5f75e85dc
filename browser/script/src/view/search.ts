import { fold } from "../dom/text";
import { isForeignFrame } from "../dom/tree";
import { isRecord, type Item, wordsOf } from "./item";

/** The items that hold the text, inside their ancestors. A row that holds it is kept whole. */
export function search(items: Item[], text: string): Item[] {
  const wanted = fold(text);
  const hits = matchesAmong(items, wanted);
  return items.flatMap((item, index) => {
    const labelledByHit = item.kind === "control" && hits.has(index - 1) && items[index - 1]?.role === "text";
    const children = search(item.children, text);
    const hit = hits.has(index) || labelledByHit;
    // Go searches inside a frame that this script cannot enter.
    if (!hit && !children.length && !isForeignFrame(item.node as Element)) return [];
    const whole = isRecord(item) && item.role !== "article" && item.children.length <= 20;
    return whole ? item : { ...item, children };
  });
}

/** Siblings are searched as one text, because a sentence runs through its links. */
function matchesAmong(items: Item[], wanted: string): Set<number> {
  const tight = (text: string) => text.replace(/ /g, "");
  const texts = items.map((item) => tight(fold(wordsOf(item))));
  const [all, needle] = [texts.join(""), tight(wanted)];
  const hits = new Set<number>();
  let [index, end] = [0, texts[0]?.length ?? 0];
  for (let at = all.indexOf(needle); needle && at >= 0; at = all.indexOf(needle, at + needle.length)) {
    while (end <= at) end += texts[++index]?.length ?? 0;
    const first = index;
    while (end < at + needle.length) end += texts[++index]?.length ?? 0;
    const spanned = items.slice(first, index + 1);
    const real =
      first === index
        ? fold(spanned.map(wordsOf).join("")).includes(wanted)
        : spanned.some((item) => item.role === "text");
    if (real) spanned.forEach((_, offset) => hits.add(first + offset));
  }
  return hits;
}
