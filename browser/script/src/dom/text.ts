/** Collapses white space as a browser does when it lays out text. */
export function squeeze(text: string): string {
  return text && (/ {2}|[^ -~]/.test(text) ? text.replace(/\s{2,}|[^\S ]/g, " ") : text).trim();
}

/** The form in which two texts are compared when people would call them the same. */
export function fold(text: string): string {
  return squeeze(text).normalize("NFC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

const withoutAccents = (text: string) =>
  fold(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");

export function shorten(text: string, most: number): string {
  return text.length > most ? text.slice(0, most).replace(/[\ud800-\udbff]$/, "") + "…" : text;
}

/** The candidates whose text is the wanted one; failing that in another case or without accents; failing that in part. */
export function bestMatches<T>(candidates: T[], textOf: (candidate: T) => string, wanted: string, exact = false): T[] {
  const texts = candidates.map((candidate) => squeeze(textOf(candidate)));
  const [plain, folded, bare] = [squeeze(wanted), fold(wanted), withoutAccents(wanted)];
  const tests = [(text: string) => text === plain];
  if (!exact) tests.push((text) => fold(text) === folded);
  if (!exact) tests.push((text) => withoutAccents(text) === bare);
  if (!exact && folded) tests.push((text) => fold(text).includes(folded));
  for (const test of tests) {
    const found = candidates.filter((_, index) => test(texts[index] ?? ""));
    if (found.length) return found;
  }
  return [];
}
