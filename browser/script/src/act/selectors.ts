// CSS selectors, through shadow roots and frames.

import { isRendered, isVisible } from "../dom/geometry";
import { searched } from "../dom/scope";
import { fold } from "../dom/text";
import { isForeignFrame, isFrame, queryDeep, shadowOf } from "../dom/tree";
import { Fault } from "../fault";
import { refFor } from "../view/refs";

/** `everywhere` goes on into shadow roots and frames even when the document itself has a match. */
export function byCSS(selector: string, everywhere: boolean): Element[] {
  const [, css, , words] = /^(.*):has-text\((["'])(.*)\2\)$/.exec(selector) ?? [];
  if (words) return byCSS(css || "*", everywhere).filter((el) => fold(el.textContent ?? "").includes(fold(words)));

  const [first = "", ...inner] = stepsOf(selector);
  for (const step of inner) document.createDocumentFragment().querySelector(step);
  const light = [...searched().querySelectorAll(first)];
  let found = light.some(isRendered) && !everywhere ? light : queryDeep(searched(), first);
  if (!found.length) found = acrossRoots(first);
  for (const step of inner) {
    const roots = found.flatMap((host) => (isFrame(host) ? host.contentDocument : shadowOf(host)) ?? []);
    found = roots.flatMap((root) => queryDeep(root, step));
  }
  return found;
}

function stepsOf(selector: string): string[] {
  return selector.split(/>>>(?=(?:[^"]*"[^"]*")*[^"]*$)/);
}

/** Lets each descendant combinator cross into shadow roots. */
function acrossRoots(selector: string): Element[] {
  const tight = selector.replace(/\s*([>+~])\s*(?![^[]*\])/g, "$1");
  const [first = "", ...rest] = tight.match(/(?:\\.|\[[^\]]*\]|\([^)]*\)|\S)+/g) ?? [];
  if (!rest.length || selector.includes(",") || /\([^)]*\(/.test(selector)) return [];
  let found = queryDeep(searched(), first);
  for (const part of rest) found = [...new Set(found.flatMap((outer) => queryDeep(outer, part)))];
  return found;
}

/** Where a selector with >>> passes into a frame that only Go can enter, and what is left of it there. */
export function intoFrame(selector: string): { ref: string; rest: string } | null {
  const steps = stepsOf(selector);
  try {
    if (byCSS(selector, false).length) return null;
    for (let count = 1; count < steps.length; count++) {
      const frame = byCSS(steps.slice(0, count).join(">>>"), false).filter(isForeignFrame).find(isVisible);
      if (frame) return { ref: refFor(frame), rest: steps.slice(count).join(">>>") };
    }
  } catch (error) {
    throw error instanceof Fault ? error : new Fault("selector");
  }
  return null;
}

export function foreignFrames(): string[] {
  const frames = queryDeep(searched(), "iframe,frame").filter((el) => isForeignFrame(el) && isVisible(el));
  return frames.map((el) => refFor(el));
}
