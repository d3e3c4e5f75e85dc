// What happens beside the page's content: dialogs, popups and log lines. It rides to Go on the next answer.

import { CHANNEL } from "../watch/probe";

/** Mirrors browser.aside. */
export interface Aside {
  kind: "alert" | "confirm" | "prompt" | "popup" | "strayTab" | "console" | "error";
  text: string;
  /** A console line's level, a prompt's default, or an error's address. */
  detail?: string;
  line?: number;
  column?: number;
}

const MAX_KEPT = 1000;
const MAX_TEXT = 2000;
const MAX_ADDRESS = 100_000;

let kept: Aside[] = [];

export function tell(aside: Aside): void {
  const text = aside.text.slice(0, aside.kind === "popup" ? MAX_ADDRESS : MAX_TEXT);
  kept.push({ ...aside, text, detail: aside.detail?.slice(0, MAX_TEXT) });
  if (kept.length > MAX_KEPT) kept.splice(Math.max(kept.findIndex(isLog), 0), 1);
}

export function takeAsides(): Aside[] {
  return kept.splice(0);
}

function isLog({ kind }: Aside): boolean {
  return kind === "console" || kind === "error";
}

/** A page often says why it leaves in an alert. That is handed to the next document of the same origin. */
export function carryAlertsOver(): void {
  const withStorage = (use: () => void) => {
    try {
      use();
    } catch {
      // A sandboxed page has no storage, and a full one takes nothing.
    }
  };
  withStorage(() => {
    kept = JSON.parse(sessionStorage.getItem(CHANNEL) ?? "[]") as Aside[];
    sessionStorage.removeItem(CHANNEL);
  });
  addEventListener("pagehide", () => {
    const alerts = takeAsides().filter(({ kind }) => kind === "alert");
    if (alerts.length) withStorage(() => sessionStorage.setItem(CHANNEL, JSON.stringify(alerts)));
  });
}
