/** An animation that runs longer is a countdown or a decoration, and nobody waits for it. */
const MAX_ANIMATION_MS = 2000;
const PAINT_ONLY = /color|background|shadow|outline|fill|stroke|filter|decoration|border/;

export function animatedElement(animation: Animation): Element | null {
  return (animation.effect as KeyframeEffect | null)?.target ?? null;
}

/** Whether an animation is under way, will end soon, and can change what the page says or where things are. */
export function isWorthWaitingFor(animation: Animation): boolean {
  const el = animatedElement(animation);
  const end = Number(animation.effect?.getComputedTiming().endTime);
  if (!el || animation.playState !== "running" || animation.timeline !== el.ownerDocument.timeline) return false;
  if (!(end <= MAX_ANIMATION_MS) || PAINT_ONLY.test((animation as CSSTransition).transitionProperty ?? ""))
    return false;
  const isRipple = !el.textContent && getComputedStyle(el).pointerEvents === "none";
  const isFloatingLabel = el.matches("label,legend") && "transitionProperty" in animation && !el.querySelector("input");
  return !isRipple && !isFloatingLabel;
}
