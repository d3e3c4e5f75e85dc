import { isVisible } from "../dom/geometry";
import { Fault } from "../fault";
import { resolve, type Target } from "./targets";

/** An animation draws the outline, so that the page sees no change to undo or to react to. */
export function highlight({ target }: { target: Target }): boolean {
  const el = resolve(target);
  if (!isVisible(el)) throw new Fault("hidden");
  el.scrollIntoView({ block: "nearest", behavior: "instant" });
  const outlined = { outline: "3px solid #ff0066", outlineOffset: "2px" };
  el.animate([outlined, outlined], 2000);
  return true;
}
