// Props and state as short text.

import { HIDDEN_VALUE, isSecret } from "../../aria/secrets";
import { shorten } from "../../dom/text";
import { queryDeep } from "../../dom/tree";
import { typeName } from "./fibers";

const MAX_ITEMS = 12;
const MAX_DEPTH = 3;

/** Returns a writer that leaves out what the page's secret fields hold, since a form keeps that in its state. */
export function valueWriter(): (value: unknown) => string {
  const secrets = queryDeep(document, "input,textarea")
    .filter(isSecret)
    .map((field) => (field as HTMLInputElement).value)
    .filter(Boolean);
  const holdsSecret = (text: string) =>
    secrets.some((secret) => (secret.length < 4 ? text === secret : text.includes(secret)));

  function write(value: unknown, depth: number): string {
    if (typeof value === "function") return `function ${value.name}()`;
    if (typeof value !== "object" || value === null) {
      if (holdsSecret(String(value))) return `"${HIDDEN_VALUE}"`;
      return typeof value === "string" ? JSON.stringify(shorten(value, 200)) : String(value);
    }
    if ("$$typeof" in value && "props" in value && "type" in value) return `<${typeName(value.type) || "Anonymous"} />`;
    if ("nodeType" in value && "nodeName" in value) return `<${String(value.nodeName).toLowerCase()}>`;
    if (value instanceof Date || value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Promise) return "Promise";

    const isList = Array.isArray(value) || value instanceof Set || value instanceof Map;
    // A getter could do anything, so only plain fields are read.
    const items = isList ? [...value] : Object.entries(Object.getOwnPropertyDescriptors(value));
    const shown = items.slice(0, depth < MAX_DEPTH ? MAX_ITEMS : 0).map((item) => {
      if (isList) return write(item, depth + 1);
      const [name, field] = item as [string, PropertyDescriptor];
      return `${JSON.stringify(name)}: ${field.get ? "getter" : write(field.value, depth + 1)}`;
    });
    if (items.length > shown.length) shown.push(`… ${items.length - shown.length} more`);
    return isList ? `[${shown.join(", ")}]` : `{${shown.join(", ")}}`;
  }

  return (value) => shorten(write(value, 0), 1500);
}
