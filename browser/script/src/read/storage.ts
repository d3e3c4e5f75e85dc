interface Item {
  name: string;
  value: string;
}

/** Mirrors browser.storageRequest. */
interface Request {
  area: "local" | "session";
  set: Item[];
  clear: boolean;
}

/** Changes a web storage as asked; asked for no change, it lists the items. */
export function storage({ area, set, clear }: Request): { items?: Item[]; refusal?: "denied" | "full" } {
  try {
    const store = area === "local" ? localStorage : sessionStorage;
    if (clear) store.clear();
    for (const { name, value } of set) store.setItem(name, value);
    if (clear || set.length) return {};
    const names = Array.from({ length: store.length }, (_, index) => store.key(index) ?? "").sort();
    return { items: names.map((name) => ({ name, value: store.getItem(name) ?? "" })) };
  } catch (error) {
    return { refusal: (error as Error).name === "QuotaExceededError" ? "full" : "denied" };
  }
}
