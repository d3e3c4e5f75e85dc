import { Fault } from "../../fault";
import {
  allFibers,
  childrenOf,
  contextsOf,
  descend,
  type Fiber,
  type Hook,
  hooksOf,
  idOf,
  isComponent,
  nameOf,
  parentsOf,
  requireRoots,
  Tag,
  typeName,
} from "./fibers";
import { valueWriter } from "./values";

const MAX_LINES = 5000;

function isListed(fiber: Fiber): boolean {
  return isComponent(fiber) || fiber.tag === Tag.Suspense || fiber.tag === Tag.Provider;
}

function isSuspended(fiber: Fiber): boolean {
  return fiber.tag === Tag.Suspense && fiber.memoizedState !== null;
}

function heading(fiber: Fiber): string {
  const key = fiber.key === null ? "" : ` key=${JSON.stringify(fiber.key.slice(0, 60))}`;
  return `${nameOf(fiber)} #${idOf(fiber)}${key}${isSuspended(fiber) ? " (suspended)" : ""}`;
}

export function tree({ name }: { name: string }): string {
  const lines = requireRoots()
    .flatMap((root) => [...descend(root.current, isListed)])
    .filter(([fiber]) => isListed(fiber) && nameOf(fiber).toLowerCase().includes(name.toLowerCase()))
    .map(([fiber, depth]) => `${"  ".repeat(name ? 0 : Math.min(depth, 40))}- ${heading(fiber)}`);
  if (lines.length > MAX_LINES) lines.splice(MAX_LINES, Infinity, `- … ${lines.length - MAX_LINES} more`);
  return lines.join("\n");
}

/** React does not record which hook made a cell, but each kind has its own shape. */
function hookText({ memoizedState: held, queue }: Hook, write: (value: unknown) => string): string {
  if (queue) return `${queue.getSnapshot ? "store" : "state"} ${write(held)}`;
  if (typeof held !== "object" || held === null) return write(held);
  if ("create" in held && "deps" in held) return held.deps ? `effect on ${write(held.deps)}` : "effect on every render";
  if ("current" in held) return `ref ${write(held.current)}`;
  if (!Array.isArray(held) || held.length !== 2) return write(held);
  return `${typeof held[0] === "function" ? "callback" : "memo"} ${write(held[0])} on ${write(held[1])}`;
}

/** Where the element was created: React 18 has it from the compiler, and React 19 in a stack. */
function sourceOf({ _debugSource: compiled, _debugStack: created }: Fiber): [string, number, number] | null {
  if (compiled) return [compiled.fileName, compiled.lineNumber, compiled.columnNumber ?? 0];
  const [, file, line, column] = /([^\s(]+):(\d+):(\d+)\)?$/.exec(created?.stack?.split("\n")[2] ?? "") ?? [];
  return file ? [file, Number(line), Number(column)] : null;
}

export function inspect({ name }: { name: string }) {
  const fiber = allFibers()
    .filter(isListed)
    .find((each) => String(idOf(each)) === name || nameOf(each).toLowerCase() === name.toLowerCase());
  if (!fiber) throw new Fault("noComponent");
  const write = valueWriter();
  const fields = (of: unknown) =>
    Object.entries(of ?? {}).map(([key, value]) => `${JSON.stringify(key)}: ${write(value)}`);
  const sections = {
    props: fields(fiber.memoizedProps),
    state: fiber.tag === Tag.Class ? fields(fiber.memoizedState) : [],
    hooks: isComponent(fiber) ? hooksOf(fiber).map((hook, index) => `${index + 1}. ${hookText(hook, write)}`) : [],
    context: contextsOf(fiber).map((use) => `${typeName(use.context) || "Context"}: ${write(use.memoizedValue)}`),
  };
  const [parents, source] = [parentsOf(fiber), sourceOf(fiber)];
  const lines = [
    heading(fiber),
    ...Object.entries(sections).flatMap(([title, rows]) => (rows.length ? `${title}:\n  ${rows.join("\n  ")}` : [])),
    parents.length ? `inside: ${parents.join(" < ")}` : "",
    source ? `created at: ${source.join(":")}` : "",
  ];
  return { text: lines.filter(Boolean).join("\n"), source };
}

/** A boundary that suspends as it mounts keeps no fibers for its content, so this reads the elements. */
function contentOf(children: unknown): string[] {
  if (Array.isArray(children)) return children.flatMap(contentOf);
  const { type, props } = (children ?? {}) as {
    type?: { _payload?: { _status: number; _result?: { default?: unknown } } };
    props?: { children?: unknown };
  };
  if (!type || typeof type === "string" || typeof type === "symbol") return props ? contentOf(props.children) : [];
  if (!type._payload) return [typeName(type) || "Anonymous"];
  return [
    type._payload._status === 1
      ? typeName(type._payload._result?.default)
      : "a lazy component whose code has not loaded",
  ];
}

function shownText(fiber: Fiber): string {
  const node = fiber.stateNode as Node | null;
  return node?.nodeType ? (node.textContent ?? "") : [...childrenOf(fiber)].map(shownText).join(" ");
}

/** Mirrors browser.Boundary. */
export function suspense() {
  return allFibers()
    .filter((fiber) => fiber.tag === Tag.Suspense)
    .map((fiber) => {
      const dehydrated = !!(fiber.memoizedState as { dehydrated?: unknown } | null)?.dehydrated;
      const fallback = isSuspended(fiber) && fiber.child?.sibling;
      return {
        id: idOf(fiber),
        state: dehydrated ? "not hydrated" : isSuspended(fiber) ? "suspended" : "resolved",
        inside: parentsOf(fiber)[0] ?? "",
        content: [...new Set(contentOf(fiber.memoizedProps?.children))].slice(0, 8),
        fallback: fallback ? shownText(fallback).trim().slice(0, 100) : "",
      };
    });
}
