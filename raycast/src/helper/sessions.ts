import { runHelper } from "./run";
import { NAMESPACE } from "./tool";

export type Session = {
  /** Tells this session from a later one of the same name. */
  id: string;
  name: string;
  namespace: string;
  browser: string;
  profile: string;
  headed: boolean;
  idleMs: number;
};

/** The sessions of every namespace, and a warning for each namespace that did not answer. */
export function listSessions(): Promise<{ sessions: Session[]; warnings: string[] }> {
  return runHelper(["--json", "sessions"]);
}

/** Runs a command in exactly this session. If it has ended, the helper fails instead of starting another. */
async function runIn(session: Session, ...command: string[]): Promise<void> {
  const which = [`--namespace=${session.namespace}`, `--session=${session.name}`, `--session-id=${session.id}`];
  await runHelper(["--json", ...which, ...command]);
}

export const openIn = (session: Session, url: string) => runIn(session, "open", "--", url);
export const bringToFront = (session: Session) => runIn(session, "session", "front");
export const closeSession = (session: Session) => runIn(session, "close");

/** Starts the dashboard of the session's namespace, and returns the address that shows the session. */
export async function watchAddress(session: Session): Promise<string> {
  const { url } = await runHelper<{ url: string }>([
    "dashboard",
    "start",
    `--namespace=${session.namespace}`,
    "--json",
  ]);
  return `${url}#${session.name}`;
}

export function sourceOf({ namespace }: Session): string {
  if (namespace === NAMESPACE) return "Raycast";
  return namespace === "default" ? "Command line" : `Namespace ${namespace}`;
}

/** Two sources can use one name, so a question about a session repeats all that tells them apart. */
export function identify(session: Session): string {
  return `Source: ${sourceOf(session)}. Browser: ${session.browser}. Profile: ${session.profile || "none"}.`;
}
