// The live picture, and the way from this window's pixels to the page's.

import { byId } from "./dom";
import { type Picture, type Point, send } from "./wire";

const canvas = byId<HTMLCanvasElement>("picture");
const LINE_HEIGHT = 16;

export const viewport = { width: 1280, height: 720 };

let waiting: Picture | undefined;
let drawing = false;
/** Counts the clearings, so that a picture of the session before is never drawn. */
let era = 0;

/** Of the pictures that come while one is decoded, only the latest is kept. */
export async function draw(picture: Picture): Promise<void> {
  waiting = picture;
  if (drawing) return;
  drawing = true;
  try {
    while (waiting) {
      const [{ width, height, jpeg }, began] = [waiting, era];
      waiting = undefined;
      const bitmap = await createImageBitmap(jpeg);
      if (began === era) paint(bitmap, width, height);
      bitmap.close();
    }
  } finally {
    drawing = false;
  }
}

function paint(bitmap: ImageBitmap, width: number, height: number): void {
  Object.assign(viewport, { width, height });
  byId("window").style.setProperty("--width", String(width));
  byId("window").style.setProperty("--height", String(height));
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
}

export function clearPicture(): void {
  era++;
  waiting = undefined;
  canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
}

export function pagePoint({ clientX, clientY }: MouseEvent): Point {
  const box = canvas.getBoundingClientRect();
  return inViewport({
    x: ((clientX - box.left) / box.width) * viewport.width,
    y: ((clientY - box.top) / box.height) * viewport.height,
  });
}

export function inViewport({ x, y }: Point): Point {
  return { x: Math.min(Math.max(x, 0), viewport.width - 1), y: Math.min(Math.max(y, 0), viewport.height - 1) };
}

/** A place on the page as a share of the picture, which holds at any size of the window. */
export function shares({ x, y }: Point): { left: string; top: string } {
  return { left: `${(x / viewport.width) * 100}%`, top: `${(y / viewport.height) * 100}%` };
}

export function passWheel(event: WheelEvent): void {
  event.preventDefault();
  const unit = [1, LINE_HEIGHT, viewport.height][event.deltaMode] ?? 1;
  const wheel = { x: event.deltaX * unit, y: event.deltaY * unit };
  send({ type: "mouse", mouse: { type: "wheel", ...pagePoint(event), wheel } });
}
