// The probe lives in the page's own world, where it sees what an isolated script cannot: which timers and requests
// an action set off, closed shadow roots being made, and ElementInternals. It changes no behaviour.

declare const __CHANNEL__: string;

/** The name of the events on which the engine asks; the probe answers on the same name plus "!". */
export const CHANNEL = __CHANNEL__;

export interface ProbeStatus {
  timers: number;
  /** The longest period among the intervals that have had their first ticks. They count only while the page changes. */
  pollMs: number;
  /** How late the latest timer is. A frozen tab runs none. */
  overdueMs: number;
  requests: string[];
  /** How long ago the last of the watch's timers and requests ended. */
  restedMs: number;
  /** How many the watch has seen begin. */
  requestsBegun: number;
  shadowRoots: number;
  closedRoots: number;
}

export interface Internals {
  role: string | null;
  ariaLabel: string | null;
  ariaChecked: string | null;
}

/** Why a piece of work is running. Work inherits it from the callback that scheduled it. */
interface Cause {
  /** The watch during which its chain began; 0 for background work. */
  watch: number;
  /** The sum of the delays, and the number of links, in its chain. They cut off clocks and polls. */
  delayMs: number;
  links: number;
}

type Callable = (...args: never[]) => unknown;

const MAX_TIMER_MS = 500;
/** A timer this long that starts as a button goes down only tells a long press from a click. */
const LONG_PRESS_MS = 400;
const FIRST_TICKS = 4;
const MAX_CHAIN_MS = 1200;
const MAX_LOAD_CHAIN_MS = 600;
const MAX_LINKS = 60;
const WATCH_LAPSES_MS = 10_000;
/** A cause outlasts its callback by this many microtasks, which carries it through awaits but into no other task. */
const MICROTASK_REACH = 24;
const LOAD_WATCH = 1;

/** `fromLoad`: the document is just starting, and all that it does is its load's doing. */
export function installProbe(win: Window & typeof globalThis, fromLoad: boolean): void {
  const { CustomEvent, Proxy, Reflect, JSON } = win;
  const now = win.performance.now.bind(win.performance);
  const plainTimeout = win.setTimeout.bind(win);
  const timers = new Map<number, number>();
  const polls = new Map<number, number>();
  const requests = new Map<object, string>();
  const readers = new WeakMap<object, Cause>();
  const addresses = new WeakMap<object, string>();
  let watch = LOAD_WATCH;
  let watchEnds = fromLoad ? now() + WATCH_LAPSES_MS : 0;
  let current: Cause | null = null;
  let shadowRoots = 0;
  let closedRoots = 0;
  let requestsBegun = 0;
  let endedAt = -Infinity;

  function inherit(delayMs: number): Cause {
    const from = current ?? { watch: now() < watchEnds ? watch : 0, delayMs: 0, links: 0 };
    return { watch: from.watch, delayMs: from.delayMs + delayMs, links: from.links + 1 };
  }

  function holds(cause: Cause): boolean {
    const most = watch === LOAD_WATCH ? MAX_LOAD_CHAIN_MS : MAX_CHAIN_MS;
    return cause.watch === watch && cause.delayMs <= most && cause.links <= MAX_LINKS;
  }

  function resume(cause: Cause, awaited = false): void {
    if (now() > watchEnds) return;
    if (awaited) endedAt = now();
    current = cause;
    void fade(cause);
  }

  // An await costs a fraction of queueMicrotask, and no page can replace it.
  async function fade(cause: Cause): Promise<void> {
    for (let left = MICROTASK_REACH; left && current === cause; left--) await (null as unknown);
    if (current === cause) current = null;
  }

  // A proxy keeps the function's name, length and native look.
  function wrap<Self>(
    owner: object,
    name: string,
    around: (call: (args: unknown[]) => unknown, args: unknown[], self: Self) => unknown,
  ) {
    const target = Reflect.get(owner, name) as Callable;
    const apply = (_: Callable, self: Self, args: unknown[]) =>
      around((list) => Reflect.apply(target, self, list), args, self);
    Reflect.set(owner, name, new Proxy(target, { apply }));
  }

  const release = (id: number) => (timers.delete(id), polls.delete(id));
  const isPressing = () => /^(pointer|mouse)down$/.test(win.event?.type ?? "");

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(win, name, (call, args) => {
      const [callback, wait, ...rest] = args;
      if (typeof callback !== "function") return call(args);
      const delayMs = Math.max(Number(wait) || 0, 0);
      let cause = inherit(delayMs);
      let ticks = 0;
      const awaited = delayMs < LONG_PRESS_MS || (delayMs <= MAX_TIMER_MS && !isPressing());
      const hold = () =>
        awaited && holds(cause) && (ticks < FIRST_TICKS ? timers.set(id, now() + delayMs) : polls.set(id, delayMs));
      const id = call([
        function (this: unknown, ...given: unknown[]) {
          resume(cause, timers.has(id));
          release(id);
          ticks++;
          if (name === "setInterval") {
            cause = { ...cause, delayMs: cause.delayMs + delayMs, links: cause.links + 1 };
            if (watch !== LOAD_WATCH) hold();
          }
          return Reflect.apply(callback, this, given);
        },
        wait,
        ...rest,
      ]) as number;
      hold();
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(win, name, (call, args) => (release(Number(args[0])), call(args)));
  }

  /** Counts a request until the function that it returns is called. */
  function follow(address: string, cause = inherit(0)): () => void {
    const key = {};
    if (holds(cause)) requests.set(key, address);
    if (cause.watch === watch) requestsBegun++;
    return () => resume(cause, requests.delete(key));
  }

  wrap(win, "fetch", (call, args) => {
    const answer = call(args) as Promise<Response>;
    const [input, init] = args as [Request | undefined, RequestInit | undefined];
    return init?.keepalive ? answer : answer.finally(follow(String(input?.url ?? input)));
  });
  for (const name of ["text", "json", "blob", "arrayBuffer", "formData"]) {
    wrap<Response>(win.Response.prototype, name, (call, args, self) =>
      (call(args) as Promise<unknown>).finally(follow(self.url)),
    );
  }
  wrap<object>(win.ReadableStreamDefaultReader.prototype, "read", (call, args, self) => {
    // A stream that stays open from the load on is an event stream.
    const cause = readers.get(self) ?? { ...inherit(0), ...(watch === LOAD_WATCH && { watch: 0 }) };
    readers.set(self, cause);
    return (call(args) as Promise<unknown>).finally(follow("a streamed response", cause));
  });
  wrap<object>(
    win.XMLHttpRequest.prototype,
    "open",
    (call, args, self) => (addresses.set(self, String(args[1])), call(args)),
  );
  wrap<XMLHttpRequest>(win.XMLHttpRequest.prototype, "send", (call, args, self) => {
    const cause = inherit(0);
    const result = call(args);
    if (self.readyState === 4) return result;
    self.addEventListener("readystatechange", () => resume(cause), true);
    self.addEventListener("loadend", follow(addresses.get(self) ?? "", cause), { once: true });
    return result;
  });

  for (const [owner, name, ends] of [
    [win.IDBFactory, "open", ["success", "error", "blocked"]],
    [win.IDBDatabase, "transaction", ["complete", "abort"]],
  ] as const) {
    if (!owner) continue;
    wrap(owner.prototype, name, (call, args) => {
      const work = call(args) as EventTarget;
      const done = follow("the page's database");
      for (const end of ends) work.addEventListener(end, done);
      return work;
    });
  }

  // A message to a server or a worker is a request whose answer is the next message, if one comes soon.
  for (const [owner, name] of [
    [win.WebSocket, "send"],
    [win.Worker, "postMessage"],
  ] as const) {
    if (!owner) continue;
    wrap<EventTarget>(owner.prototype, name, (call, args, self) => {
      const result = call(args);
      const cause = inherit(0);
      if (!holds(cause)) return result;
      const id = plainTimeout(
        () => (timers.delete(id), self.removeEventListener("message", answered, true)),
        MAX_TIMER_MS,
      );
      const answered = () => resume(cause, timers.delete(id));
      timers.set(id, now() + MAX_TIMER_MS);
      self.addEventListener("message", answered, { once: true, capture: true });
      return result;
    });
  }

  const answer = (target: EventTarget, value: ProbeStatus | Internals) =>
    target.dispatchEvent(new CustomEvent(`${CHANNEL}!`, { detail: JSON.stringify(value) }));

  wrap(win.Element.prototype, "attachShadow", (call, args) => {
    const root = call(args) as ShadowRoot;
    shadowRoots++;
    if (root.mode === "closed") closedRoots++;
    return root;
  });
  wrap<HTMLElement>(win.HTMLElement.prototype, "attachInternals", (call, args, host) => {
    const internals = call(args) as ElementInternals;
    host.addEventListener(CHANNEL, () => {
      const { role, ariaLabel, ariaChecked } = internals;
      answer(host, { role, ariaLabel, ariaChecked });
    });
    return internals;
  });

  // document.open() takes the listeners off the window, but leaves those on its performance object.
  win.performance.addEventListener(CHANNEL, (event) => {
    const question: unknown = (event as CustomEvent).detail;
    if (question === "begin") {
      watch++;
      current = null;
      timers.clear();
      polls.clear();
      requests.clear();
      requestsBegun = 0;
      endedAt = -Infinity;
    }
    if (question !== "peek") watchEnds = now() + WATCH_LAPSES_MS;
    let overdueMs = 0;
    for (const due of timers.values()) overdueMs = Math.max(overdueMs, now() - due);
    answer(win.performance, {
      timers: timers.size,
      pollMs: Math.max(0, ...polls.values()),
      overdueMs,
      requests: [...requests.values()].slice(0, 3),
      restedMs: Math.min(now() - endedAt, WATCH_LAPSES_MS),
      requestsBegun,
      shadowRoots,
      closedRoots,
    });
  });
}
