// React's internal tree, as versions 17 to 19 keep it. It is reached from the DOM, so no hook has to come before React.

import { queryDeep } from "../../dom/tree";
import { Fault } from "../../fault";

export type Props = Record<string, unknown>;

export interface Fiber {
  tag: number;
  key: string | null;
  type: unknown;
  elementType: unknown;
  stateNode: unknown;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  /** The other of the two copies between which React alternates. */
  alternate: Fiber | null;
  flags: number;
  mode: number;
  memoizedProps: Props | null;
  memoizedState: unknown;
  dependencies: { firstContext: ContextUse | null } | null;
  /** These are in development and profiling builds only. */
  selfBaseDuration?: number;
  _debugOwner?: (Fiber & { name?: string }) | null;
  _debugSource?: { fileName: string; lineNumber: number; columnNumber?: number } | null;
  _debugStack?: Error | null;
}

export interface ContextUse {
  context: unknown;
  memoizedValue: unknown;
  next: ContextUse | null;
}

export interface Hook {
  memoizedState: unknown;
  queue: { lastRenderedReducer?: unknown; getSnapshot?: unknown } | null;
  next: Hook | null;
}

export interface Root {
  current: Fiber;
}

export const Tag = { Function: 0, Class: 1, Root: 3, Provider: 10, ForwardRef: 11, Suspense: 13, SimpleMemo: 15 };

export function isComponent({ tag }: Fiber): boolean {
  return tag === Tag.Function || tag === Tag.Class || tag === Tag.ForwardRef || tag === Tag.SimpleMemo;
}

/** The root that a node contains or belongs to. */
export function rootOf(node: Node): Root | null {
  const keys = Object.keys(node);
  const key =
    keys.find((each) => each.startsWith("__reactContainer$")) ?? keys.find((each) => each.startsWith("__reactFiber$"));
  let fiber = key ? (node as unknown as Record<string, Fiber | null>)[key] : null;
  while (fiber?.return) fiber = fiber.return;
  return fiber?.tag === Tag.Root ? (fiber.stateNode as Root) : null;
}

export function findRoots(): Root[] {
  const holdsRoot = (node: Node) => Object.keys(node).some((key) => key.startsWith("__reactContainer$"));
  return [...new Set([document, ...queryDeep(document, "*")].filter(holdsRoot).flatMap((node) => rootOf(node) ?? []))];
}

export function requireRoots(): Root[] {
  const roots = findRoots();
  if (!roots.length) throw new Fault("noReact");
  return roots;
}

export function* childrenOf(fiber: Fiber): Generator<Fiber> {
  for (let child = fiber.child; child; child = child.sibling) yield child;
}

/** A fiber and all below it, in the page's order, each with how many of those around it pass the test. */
export function* descend(top: Fiber, counts: (fiber: Fiber) => boolean = () => false): Generator<[Fiber, number]> {
  const stack: [Fiber, number][] = [[top, 0]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    yield next;
    const depth = next[1] + Number(counts(next[0]));
    for (const child of [...childrenOf(next[0])].reverse()) stack.push([child, depth]);
  }
}

export function allFibers(): Fiber[] {
  return requireRoots().flatMap((root) => [...descend(root.current)].map(([fiber]) => fiber));
}

export function typeName(type: unknown): string {
  if (typeof type === "string") return type;
  if (typeof type === "symbol")
    return (type.description ?? "").replace(/^react\.(.)/, (_, first) => first.toUpperCase());
  const named = (type ?? {}) as {
    displayName?: unknown;
    name?: unknown;
    render?: unknown;
    type?: unknown;
    _context?: unknown;
  };
  const name = named.displayName || named.name;
  if (typeof name === "string" && name) return name.slice(0, 80);
  const inner = named.render ?? named.type ?? (named._context === type ? null : named._context);
  return inner ? typeName(inner) : "";
}

export function nameOf(fiber: Fiber): string {
  if (fiber.tag === Tag.Suspense) return "Suspense";
  if (fiber.tag === Tag.Provider) return `${typeName(fiber.type) || "Context"}.Provider`;
  return typeName(fiber.elementType) || typeName(fiber.type) || "Anonymous";
}

const ids = new WeakMap<Fiber, number>();
let lastID = 0;

/** An id lasts as long as its component stays mounted. */
export function idOf(fiber: Fiber): number {
  const id = ids.get(fiber) ?? (fiber.alternate && ids.get(fiber.alternate)) ?? ++lastID;
  ids.set(fiber, id);
  return id;
}

/** The names of the components around a fiber, the nearest first. */
export function parentsOf(fiber: Fiber): string[] {
  const names = [];
  for (let up = fiber.return; up; up = up.return) if (isComponent(up)) names.push(nameOf(up));
  return names.slice(0, 8);
}

export function hooksOf(fiber: Fiber): Hook[] {
  const hooks = [];
  for (let hook = fiber.tag === Tag.Class ? null : (fiber.memoizedState as Hook | null); hook; hook = hook.next)
    hooks.push(hook);
  return hooks;
}

export function contextsOf(fiber: Fiber): ContextUse[] {
  const uses = new Map<unknown, ContextUse>();
  for (let use = fiber.dependencies?.firstContext; use; use = use.next) uses.set(use.context, use);
  return [...uses.values()];
}
