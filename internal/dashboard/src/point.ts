// Point: choose an element with the mouse or the arrow keys, and write a note about it.

import { byId, make, nameOf, setText } from "./dom";
import { inViewport, pagePoint, passWheel, shares, viewport } from "./screen";
import { type Point, type Pointed, send } from "./wire";

const aim = byId("aim");
const outline = byId("outline");
const crosshair = byId("crosshair");
const composer = byId<HTMLFormElement>("composer");
const text = byId<HTMLTextAreaElement>("composer-text");

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const STEP = 16;
const LONG_STEP = 80;
const GAP = 10;

let at: Point = { x: 0, y: 0 };

export function isPointing(): boolean {
  return !aim.hidden;
}

export function setPointing(on: boolean): void {
  const hadFocus = document.activeElement === aim || composer.contains(document.activeElement);
  aim.hidden = !on;
  outline.hidden = crosshair.hidden = composer.hidden = true;
  byId("point").ariaPressed = String(on);
  text.value = "";
  at = { x: viewport.width / 2, y: viewport.height / 2 };
  if (on) aim.focus();
  else if (hadFocus) byId("point").focus();
}

export function showHovered(pointed: Pointed): void {
  if (isPointing() && composer.hidden) showOutline(pointed);
}

function showOutline({ box, element }: Pointed): void {
  const corner = inViewport(box);
  const size = shares({ x: box.x + box.width - corner.x, y: box.y + box.height - corner.y });
  Object.assign(outline.style, shares(corner), { width: size.left, height: size.top });
  outline.classList.toggle("high", corner.y < viewport.height / 15);
  outline.classList.toggle("right", corner.x > viewport.width * 0.7);
  setText(byId("outline-name"), nameOf(element));
  outline.hidden = false;
}

export function showPicked(pointed: Pointed): void {
  if (!isPointing()) return;
  showOutline(pointed);
  byId("composer-element").replaceChildren(make("b", "", nameOf(pointed.element)), " ", pointed.selector);
  composer.hidden = false;

  const [element, frame] = [outline.getBoundingClientRect(), byId("window").getBoundingClientRect()];
  const fitsBelow = element.bottom + GAP + composer.offsetHeight < innerHeight;
  const top = fitsBelow ? element.bottom + GAP : Math.max(element.top - GAP * 3.5 - composer.offsetHeight, frame.top);
  composer.style.top = `${top - frame.top}px`;
  composer.style.setProperty("--left", `${element.left - frame.left}px`);
  text.focus();
}

function closeComposer(): void {
  composer.hidden = outline.hidden = true;
  aim.focus();
}

function onKey(event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  if (arrow) {
    const step = event.shiftKey ? LONG_STEP : STEP;
    at = inViewport({ x: at.x + arrow.x * step, y: at.y + arrow.y * step });
    Object.assign(crosshair.style, shares(at));
    crosshair.hidden = false;
    send({ type: "hover", point: at });
  } else if (event.key === "PageDown" || event.key === "PageUp") {
    const wheel = { x: 0, y: viewport.height * (event.key === "PageDown" ? 0.8 : -0.8) };
    outline.hidden = true;
    send({ type: "mouse", mouse: { type: "wheel", ...at, wheel } });
  } else if (event.key === "Enter" || event.key === " ") {
    send({ type: "pick", point: at });
  } else {
    return;
  }
  event.preventDefault();
}

export function listenForPointing(): void {
  aim.addEventListener("keydown", onKey);
  aim.addEventListener("mousemove", (event) => {
    crosshair.hidden = true;
    if (composer.hidden) send({ type: "hover", point: (at = pagePoint(event)) });
  });
  aim.addEventListener("click", (event) => send({ type: "pick", point: pagePoint(event) }));
  aim.addEventListener(
    "wheel",
    (event) => {
      outline.hidden = true;
      passWheel(event);
    },
    { passive: false },
  );

  byId("composer-cancel").addEventListener("click", closeComposer);
  composer.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") {
      event.stopPropagation();
      closeComposer();
    } else if (event.key === "Enter" && !event.shiftKey && event.target === text) {
      event.preventDefault();
      composer.requestSubmit();
    }
  });
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ type: "note", text: text.value });
  });
}
