import { describe, mention } from "../aria/describe";
import { setScope } from "../dom/scope";
import { isFrame } from "../dom/tree";
import { Fault } from "../fault";
import { resolve, type Target } from "./targets";

/** Mirrors browser.enteredFrame. Without a target, it goes back to the whole document. */
export function enterFrame({ target }: { target?: Target }): { ref?: string; name?: string; foreign?: boolean } {
  if (!target) {
    setScope(undefined);
    return {};
  }
  const el = resolve(target);
  if (!isFrame(el)) throw new Fault("notFrame", mention(el));
  const foreign = !el.contentDocument;
  if (!foreign) setScope(el);
  return { ref: describe(el).ref, name: el.name || el.id || el.src, foreign };
}
