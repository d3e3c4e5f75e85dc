// All text from a page enters the document as text nodes, through these.

import type { Named } from "./wire";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const el = document.createElement(tag);
  if (className) el.className = className;
  el.append(...children);
  return el;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. */
export function setText(el: HTMLElement, text: string): void {
  if (el.textContent !== text) el.textContent = text;
}

/** Replaces a list's content if it differs, and keeps the keyboard's place in it. */
export function redraw(list: HTMLElement, items: HTMLElement[]): void {
  if (items.length === list.children.length && items.every((item, at) => item.isEqualNode(list.children[at] ?? null)))
    return;
  const controls = () => [...list.querySelectorAll<HTMLElement>("a,button")];
  const focused = controls().indexOf(document.activeElement as HTMLElement);
  list.replaceChildren(...items);
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus();
}

export function nameOf({ role, name }: Named): string {
  return name ? `${role} “${name}”` : role;
}
