import { resolve, type Target } from "../act/targets";
import { elementAt } from "../dom/geometry";
import { isAlive } from "../dom/tree";
import { Fault } from "../fault";
import { markOwed, markSeen } from "./changes";
import { flatten, type Item, newItem } from "./item";
import { openModal, reachWith } from "./modal";
import { entryFor } from "./refs";
import { render, type View } from "./render";
import { search } from "./search";
import { walk, type Walked, type WalkOptions } from "./walk";

/** Mirrors browser.snapshotRequest. */
export interface SnapshotRequest {
  /** Characters; 0 for no limit. */
  budget: number;
  interactive?: boolean;
  compact?: boolean;
  urls?: boolean;
  depth?: number;
  scope?: Target;
  find?: string;
  after?: string;
}

/** Room for the lines that say what was left out. */
const NOTES = 150;

export function snapshot(request: SnapshotRequest): View {
  const { interactive, compact, urls, depth, find, after } = request;
  const budget = request.budget ? Math.max(request.budget - NOTES, request.budget / 2) : Infinity;
  const scope = request.scope ? resolve(request.scope) : document.documentElement;
  const modal = openModal();
  // What a search or a depth limit will drop cannot be known during the walk.
  const options = { budget: find || depth !== undefined ? Infinity : budget, interactive, urls };
  const wholePage = !request.scope && !find && !after;

  let walked: Walked;
  if (after) walked = walkAfter(scope, after, options);
  else if (wholePage && modal) walked = walkModal(modal, options);
  else if (wholePage) walked = walkScreenFirst(options);
  else walked = walk(scope, options);

  if (wholePage && modal) markOwed();
  else if (wholePage && !interactive && depth === undefined) markSeen(walked);
  const items = find ? search(walked.root.children, find) : walked.root.children;
  return render(items, { budget, depth, compact, running: !find, cut: walked.cut, reachable: reachWith(modal) });
}

function walkAfter(scope: Element, ref: string, options: WalkOptions): Walked {
  const start = entryFor(ref);
  if (!start || !isAlive(start.node)) throw new Fault("stale");
  const walked = walk(scope, { ...options, start });
  const shown = start.isCursor ? null : flatten(walked.root).find((item) => item.node === start.node);
  if (!shown?.parent) return walked;
  const runsOn = shown.role === "link" && shown.text ? [newItem("text", shown.node, shown.parent, shown.text)] : [];
  shown.parent.children.splice(shown.parent.children.indexOf(shown), 1, ...runsOn, ...shown.children);
  return walked;
}

/** Reads from the top; if the budget ends before the screen, reads from the screen instead. */
function walkScreenFirst(options: WalkOptions): Walked {
  const page = document.documentElement;
  if (options.budget === Infinity) return walk(page, options);
  const middle = middleOfScreen();
  const fromTop = walk(page, { ...options, keepScreen: true, landmark: middle });
  if (!fromTop.cut || !middle || fromTop.reached) return fromTop;
  const fromScreen = walk(page, { ...options, keepScreen: true, start: { node: middle, offset: 0 } });
  fromScreen.root.children.unshift(note("what is above the screen is left out; scroll up, or search for it"));
  return fromScreen;
}

/** The deepest element at the height of the screen's middle. A hit in a margin names only the whole column. */
function middleOfScreen(): Element | null {
  const hits = [0.5, 0.52, 0.48, 0.55].flatMap((down) =>
    [0.5, 0.25, 0.05].map((across) => ({ x: innerWidth * across, y: innerHeight * down })),
  );
  for (const point of hits) {
    const el = elementAt(document, point);
    if (el && el.getBoundingClientRect().height <= innerHeight * 2 && el !== document.documentElement) return el;
  }
  return null;
}

function walkModal(modal: Element, options: WalkOptions): Walked {
  const walked = walk(modal, { ...options, budget: options.budget * 0.8 });
  const behind = walk(document.documentElement, {
    ...options,
    budget: options.budget * 0.15,
    start: "screen",
    except: modal,
  });
  const rest = flatten(behind.root).filter((item) => item.role === "gap");
  for (const gap of rest) gap.text = "more is behind the dialog";
  walked.root.children.push(note("outside the dialog, on screen only:"), ...behind.root.children);
  return walked;
}

function note(text: string): Item {
  return newItem("gap", document.documentElement, null, text);
}
