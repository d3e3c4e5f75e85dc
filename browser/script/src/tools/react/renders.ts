// React ends each commit by setting its root's `current`, so a setter there sees them all.

import { Fault } from "../../fault";
import {
  childrenOf,
  contextsOf,
  descend,
  type Fiber,
  findRoots,
  hooksOf,
  idOf,
  isComponent,
  nameOf,
  type Root,
  rootOf,
  Tag,
  typeName,
} from "./fibers";

interface Tally {
  instances: Set<number>;
  mounts: number;
  updates: number;
  avoidable: number;
  ms: number;
  causes: Map<string, number>;
}

interface Recording {
  began: number;
  commits: number;
  byName: Map<string, Tally>;
  /** Each root that is followed, with what lets go of it. */
  roots: Map<Root, () => void>;
  newRoots: MutationObserver;
}

const PERFORMED_WORK = 1;
const PROFILE_MODE = 2;

let recording: Recording | null = null;

export function start(): void {
  if (recording) return;
  const newRoots = new MutationObserver((records) => {
    for (const root of records.flatMap(({ addedNodes }) => [...addedNodes].flatMap((node) => rootOf(node) ?? []))) {
      if (begun.roots.has(root)) continue;
      // Its first commit has just happened.
      follow(begun, root);
      begun.commits++;
      count(begun, root.current, null);
    }
  });
  const begun: Recording = { began: performance.now(), commits: 0, byName: new Map(), roots: new Map(), newRoots };
  recording = begun;
  for (const root of findRoots()) follow(begun, root);
  newRoots.observe(document, { childList: true, subtree: true });
}

function follow(into: Recording, root: Root): void {
  let current = root.current;
  const turnsOnTiming = "selfBaseDuration" in current && !(current.mode & PROFILE_MODE);
  if (turnsOnTiming) setTiming(current, true);
  Object.defineProperty(root, "current", {
    get: () => current,
    set(next: Fiber) {
      const before = current;
      current = next;
      into.commits++;
      try {
        count(into, next, before);
      } catch {
        // Throwing here would break the page's own commit.
      }
    },
  });
  into.roots.set(root, () => {
    Object.defineProperty(root, "current", { value: current, writable: true });
    if (turnsOnTiming) setTiming(current, false);
  });
}

function setTiming(top: Fiber, on: boolean): void {
  for (const [fiber] of descend(top)) {
    for (const copy of [fiber, fiber.alternate])
      if (copy) copy.mode = on ? copy.mode | PROFILE_MODE : copy.mode & ~PROFILE_MODE;
  }
}

function count(into: Recording, fiber: Fiber, before: Fiber | null): void {
  if (isComponent(fiber) && (!before || fiber.flags & PERFORMED_WORK)) {
    const name = nameOf(fiber);
    const tally = into.byName.get(name) ?? {
      instances: new Set(),
      mounts: 0,
      updates: 0,
      avoidable: 0,
      ms: 0,
      causes: new Map(),
    };
    into.byName.set(name, tally);
    tally.instances.add(idOf(fiber));
    tally.ms += fiber.selfBaseDuration ?? 0;
    tally[before ? "updates" : "mounts"]++;
    const causes = before ? causesOf(fiber, before) : [];
    for (const cause of causes) tally.causes.set(cause, (tally.causes.get(cause) ?? 0) + 1);
    if (before && causes.every((cause) => /^(parent|new function)/.test(cause))) tally.avoidable++;
  }
  // Where React did nothing, both copies share their children.
  if (fiber.child === before?.child) return;
  for (const child of childrenOf(fiber)) count(into, child, before && child.alternate);
}

function causesOf(fiber: Fiber, before: Fiber): string[] {
  const [props, oldProps] = [fiber.memoizedProps ?? {}, before.memoizedProps ?? {}];
  const [oldHooks, oldContexts] = [hooksOf(before), contextsOf(before)];
  const causes = [
    ...Object.keys({ ...oldProps, ...props })
      .filter((name) => !Object.is(props[name], oldProps[name]))
      .map((name) => `${typeof props[name] === "function" ? "new function in " : ""}prop ${name}`),
    ...hooksOf(fiber).flatMap((hook, index) =>
      hook.queue && !Object.is(hook.memoizedState, oldHooks[index]?.memoizedState) ? `state in hook ${index + 1}` : [],
    ),
    ...contextsOf(fiber).flatMap((use, index) =>
      Object.is(use.memoizedValue, oldContexts[index]?.memoizedValue) ? [] : `context ${typeName(use.context)}`.trim(),
    ),
    ...(fiber.tag === Tag.Class && fiber.memoizedState !== before.memoizedState ? ["state"] : []),
  ];
  return causes.length ? causes : [fiber.memoizedProps === before.memoizedProps ? "forced update" : "parent"];
}

/** Mirrors browser.Renders. */
export function stop() {
  if (!recording) throw new Fault("notRecording");
  const { began, commits, byName, roots, newRoots } = recording;
  recording = null;
  newRoots.disconnect();
  for (const release of roots.values()) release();
  if (!roots.size) throw new Fault("noReact");
  const components = [...byName].map(([name, { instances, causes, ...counts }]) => ({
    ...{ name, instances: instances.size, ...counts },
    causes: [...causes]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 3)
      .map(([cause]) => cause),
  }));
  return { ms: performance.now() - began, commits, components };
}
