// What happened before the script arrived is unknown, so its arrival counts as use.
let lastUsed = Date.now();

for (const type of ["keydown", "pointerdown", "pointermove", "wheel"]) {
  addEventListener(type, (event) => event.isTrusted && (lastUsed = Date.now()), { capture: true, passive: true });
}

/** Milliseconds since the last real input. */
export function unusedFor(): number {
  return Date.now() - lastUsed;
}
