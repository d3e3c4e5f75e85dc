import { elementAt, isVisible, pointsOn } from "../dom/geometry";
import { closest, contains, focusedElement } from "../dom/tree";

const MODAL = "dialog:modal,[aria-modal=true]";

/** The dialog that keeps a person from the rest of the page, if there is one. */
export function openModal(): Element | null {
  const middle = elementAt(document, { x: innerWidth / 2, y: innerHeight / 2 });
  // Looking up from the middle and from the focus finds dialogs in shadow roots without a search of the page.
  const around = [middle, focusedElement()].map((el) => el && closest(el, (each) => each.matches(MODAL)));
  const candidates = [...around, ...[...document.querySelectorAll(MODAL)].reverse()];
  return (
    candidates.find((el) => el?.ownerDocument === document && isVisible(el) && isOnTop(el) && blocksPage(el)) ?? null
  );
}

// Cookie banners often claim to be modal and leave the page usable.
function blocksPage(dialog: Element): boolean {
  if (dialog.matches(":modal") || (document.body && getComputedStyle(document.body).pointerEvents === "none"))
    return true;
  const corners = [0.02, 0.97].map((share) => elementAt(document, { x: innerWidth * share, y: innerHeight * share }));
  return corners.every((el) => el && (contains(dialog, el) || closest(el, isBackdrop)));
}

function isBackdrop(el: Element): boolean {
  const box = el.getBoundingClientRect();
  const covers = box.width >= innerWidth * 0.9 && box.height >= innerHeight * 0.9;
  return covers && /^(fixed|absolute)$/.test(getComputedStyle(el).position);
}

function isOnTop(el: Element): boolean {
  return pointsOn(el)
    .slice(0, 2)
    .some((point) => {
      const hit = elementAt(el.ownerDocument, point);
      return !!hit && contains(el, hit);
    });
}

/** What can be used while `modal` is open: its own content, and the menus that float above it. */
export function reachWith(modal: Element | null): ((el: Element) => boolean) | undefined {
  if (!modal) return undefined;
  const floats = (el: Element) => isOnTop(el.closest("[role=listbox],[role=menu]") ?? el);
  return (el) => contains(modal, el) || (el.ownerDocument === document && !contains(el, modal) && floats(el));
}
