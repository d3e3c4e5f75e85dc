// Clicks. Browsers do their default actions for untrusted events too, except for opening a tab.

import { tell } from "../bare/asides";
import { closest, windowOf } from "../dom/tree";
import { BUBBLING, dispatchInstead } from "./dispatch";

/** Without `init`, this is the click that a key makes. */
export function click(el: Element, init: PointerEventInit = { pointerId: -1 }): void {
  if (isInDisabledControl(el)) return;
  const win = windowOf(el);
  const event = new win.PointerEvent(init.button ? "auxclick" : "click", { ...BUBBLING, view: win, ...init });
  const link = closest(el, (each) => each.matches("a[href],area[href]")) as HTMLAnchorElement | null;
  // A popup blocker would stop the tab, and one that got through would not be the session's.
  let address = "";
  const opensTab = () => {
    const isWeb = !!link && /^https?:$/.test(link.protocol) && !link.hasAttribute("download");
    if (isWeb && (init.button ? init.button === 1 : namesNewTab(link))) address = link.href;
    return address !== "";
  };
  if (link) dispatchInstead(el, event, opensTab);
  else el.dispatchEvent(event);
  if (address) tell({ kind: "popup", text: address });
}

export function isInDisabledControl(el: Element): boolean {
  return closest(el, (each) => each.matches(":is(button,input,select,textarea):disabled")) !== null;
}

function namesNewTab(link: HTMLAnchorElement): boolean {
  const name = link.target || link.ownerDocument.querySelector<HTMLBaseElement>("base[target]")?.target || "_self";
  if (/^_(self|parent|top)$/i.test(name)) return false;
  const frames = [link.ownerDocument, document].flatMap((doc) => [...doc.querySelectorAll("iframe,frame")]);
  return name !== window.name && !frames.some((frame) => frame.getAttribute("name") === name);
}
