// Finds a point at which the pointer will really reach an element, or says why there is none.

import { describe, type Description, mention } from "../aria/describe";
import { isControl, roleOf } from "../aria/roles";
import { isDisabled } from "../aria/states";
import { elementAt, isVisible, outOfFrame, type Point } from "../dom/geometry";
import { closest, contains, frameOf, is, isFrame, parentOf, windowOf } from "../dom/tree";
import { Fault } from "../fault";
import { overlookScreen } from "../view/changes";
import { animatedElement, isWorthWaitingFor } from "../watch/animations";
import { wasJustRestyled } from "../watch/mutations";
import { approaches } from "./approach";
import { facesOf, pointsOnFace } from "./faces";
import { guard } from "./guard";
import { keepsLabel } from "./keyboard";
import { choose, matchesOf, resolve, type Target } from "./targets";

export interface AimRequest {
  target: Target;
  /** What will be done there. "none" asks for the point alone. */
  gesture: "press" | "hover" | "none";
  /** Take the middle, whatever lies on top. */
  force?: boolean;
  /** Go has waited long enough for the element to stand still. */
  impatient?: boolean;
  /** The target is an on-screen key, and must not be pressed under another label. */
  key?: boolean;
}

export interface Aim {
  /** In the coordinates of this script's own window. */
  point: Point;
  element: Description;
  matches: number;
  scrolled: boolean;
}

export function aim({ target, gesture, force, impatient, key }: AimRequest): Aim {
  const matches = matchesOf(target);
  const el = choose(target, matches);
  if (is(el, "option") && el.closest("select")?.matches(":not([multiple],[size])"))
    throw new Fault("option", mention(el));
  if (key && !keepsLabel(el)) throw new Fault("stale");
  const faces = facesOf(el);
  const [face] = faces;
  if (!face) throw new Fault("hidden", mention(el));
  const acting = is(el, "label") ? (el.control ?? el) : el;
  if (gesture === "press" && !force && isDisabled(acting)) throw new Fault("disabled", mention(el));
  if (!force && !impatient && isMoving(el)) throw new Fault("moving", mention(el));

  const accepts = (hit: Element) => faces.some((face) => reaches(hit, face));
  let cover: Element | undefined;
  for (const fine of [false, true]) {
    // What a container clips away is hidden, whatever lies in its place.
    cover = undefined;
    for (const scrolled of approaches(face, () => middleOf(face))) {
      const found = bestPoint(faces, force ? () => true : accepts, fine);
      cover = found.cover ?? cover;
      if (!found.point) continue;
      if (scrolled) overlookScreen();
      if (gesture !== "none" && !force && !isFrame(el))
        guard(el, (hit) => accepts(hit) && (!key || keepsLabel(el)), gesture);
      return { point: found.point, element: describe(el), matches: matches.filter(isVisible).length, scrolled };
    }
  }
  if (!cover) throw new Fault("offscreen", mention(el));
  if (contains(cover, el)) throw new Fault("untouchable", mention(el));
  throw new Fault("covered", `${mention(el)} is covered by ${mention(blocker(cover, el))}`);
}

function middleOf(el: Element): Point {
  const { x, y, width, height } = el.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The row or card whose hover may bring out a hidden element. */
export function hoverHost({ target }: { target: Target }): Description {
  const el = resolve(target);
  const host = closest(parentOf(el) ?? el, isVisible);
  const fits = host && !host.matches("html,body,main") && host.clientHeight < innerHeight / 2;
  if (!fits || facesOf(el).length) throw new Fault("hidden", mention(el));
  return describe(host);
}

/** A hit on a button is a hit on the icon inside it, even if the icon takes no pointer events. */
function reaches(hit: Element, el: Element): boolean {
  return (
    contains(el, hit) || (contains(hit, el) && (isControl(roleOf(hit)) || is(hit, "label")) && !isControl(roleOf(el)))
  );
}

function bestPoint(
  faces: Element[],
  accepts: (hit: Element) => boolean,
  fine: boolean,
): { point?: Point; cover?: Element } {
  let cover: Element | undefined;
  let secondBest: Point | undefined;
  for (const face of faces) {
    for (const point of pointsOnFace(face, fine)) {
      const hit = elementAt(face.ownerDocument, point);
      const outside = hit && accepts(hit) ? climbOut(windowOf(face), point) : { cover: hit ?? undefined };
      cover ??= outside.cover;
      if (!hit || !outside.point) continue;
      // The middle of a card may be its "Delete" button.
      const inner = closest(hit, (el) => faces.includes(el) || isControl(roleOf(el)));
      if (!inner || faces.includes(inner) || !contains(face, inner)) return outside;
      secondBest ??= outside.point;
    }
  }
  return { point: secondBest, cover };
}

/** Carries a point out through the same-origin frames around it, each of which must be on top there. */
function climbOut(win: Window, point: Point): { point?: Point; cover?: Element } {
  const frame = frameOf(win);
  if (!frame) return { point };
  const outer = outOfFrame(frame, point);
  const hit = elementAt(frame.ownerDocument, outer);
  return hit === frame ? climbOut(windowOf(frame), outer) : { cover: hit ?? undefined };
}

/** The cover as a person would name it: its dialog or banner, rather than the span that was hit. */
function blocker(hit: Element, el: Element): Element {
  const isLayer = (each: Element) =>
    roleOf(each).endsWith("dialog") || /^(fixed|sticky)$/.test(getComputedStyle(each).position);
  const layer = closest(hit, (each) => contains(each, el) || isLayer(each));
  return layer && !contains(layer, el) ? layer : hit;
}

function isMoving(el: Element): boolean {
  const roots = new Set([el.ownerDocument, el.getRootNode() as ShadowRoot]);
  const animated = new Set(
    [...roots].flatMap((root) => root.getAnimations().filter(isWorthWaitingFor).map(animatedElement)),
  );
  return !el.ownerDocument.hidden && closest(el, (each) => animated.has(each) || wasJustRestyled(each)) !== null;
}

/** Carries a point out of a frame that this script cannot enter, scrolling to it if need be. */
export function throughFrame({
  ref,
  point,
  guarded,
}: {
  ref: string;
  point: Point;
  guarded: boolean;
}): Pick<Aim, "point" | "scrolled"> {
  const frame = resolve({ by: "ref", value: ref });
  const win = windowOf(frame);
  let cover: Element | undefined;
  for (const scrolled of approaches(frame, () => outOfFrame(frame, point))) {
    const outer = outOfFrame(frame, point);
    const hit = elementAt(frame.ownerDocument, outer);
    const outside = hit === frame ? climbOut(win, outer) : { cover: hit ?? undefined };
    cover = outside.cover ?? cover;
    if (!outside.point) continue;
    // Any press that this document sees has missed the frame.
    if (guarded) guard(frame, () => false, "press");
    return { point: outside.point, scrolled };
  }
  if (!cover) throw new Fault("offscreen", mention(frame));
  throw new Fault("covered", `${mention(frame)} is covered by ${mention(blocker(cover, frame))}`);
}
