import { Action, ActionPanel, Alert, confirmAlert, Icon, Keyboard, List, open } from "@raycast/api";
import { bringToFront, closeSession, identify, Session, sourceOf, watchAddress } from "../helper/sessions";
import { attempt } from "./attempt";
import { OpenUrlForm } from "./open-url-form";
import { RefreshAction } from "./refresh-action";

export function SessionItem({ session, onRefresh }: { session: Session; onRefresh: () => void }) {
  async function show() {
    const titles = { doing: "Finding the window", done: "Brought to front", failed: "Could not show the window" };
    await attempt(titles, () => bringToFront(session));
    onRefresh();
  }

  async function watch() {
    const titles = { doing: "Starting the dashboard", done: "Opened the dashboard", failed: "Could not watch" };
    await attempt(titles, async () => open(await watchAddress(session)));
  }

  async function close() {
    const confirmed = await confirmAlert({
      title: `Close the session "${session.name}"?`,
      message: `${identify(session)} Its tabs close, and unsaved work in them is lost. Saved logins are kept.`,
      primaryAction: { title: "Close Session", style: Alert.ActionStyle.Destructive },
    });
    if (!confirmed) return;
    const titles = { doing: "Closing the session", done: "Closed the session", failed: "Could not close the session" };
    await attempt(titles, () => closeSession(session));
    onRefresh();
  }

  return (
    <List.Item
      icon={Icon.Globe}
      title={session.name}
      subtitle={[session.browser, session.profile].filter(Boolean).join(" · ")}
      keywords={[sourceOf(session), session.browser, session.profile]}
      accessories={[
        { text: idleTime(session.idleMs), tooltip: "Time since its last command" },
        session.headed ? { icon: Icon.Eye, text: "Visible" } : { icon: Icon.EyeDisabled, text: "Hidden" },
        { tag: sourceOf(session) },
      ]}
      actions={
        <ActionPanel title={session.name}>
          <Action.Push
            title="Open URL"
            icon={Icon.Globe}
            target={<OpenUrlForm session={session} onRefresh={onRefresh} />}
          />
          {session.headed && <Action title="Bring to Front" icon={Icon.Window} onAction={show} />}
          <Action
            title="Watch"
            icon={Icon.Monitor}
            shortcut={Keyboard.Shortcut.Common.ToggleQuickLook}
            onAction={watch}
          />
          <Action.CopyToClipboard title="Copy Name" content={session.name} shortcut={Keyboard.Shortcut.Common.Copy} />
          <RefreshAction onRefresh={onRefresh} />
          <Action
            title="Close Session"
            icon={Icon.XMarkCircle}
            style={Action.Style.Destructive}
            shortcut={Keyboard.Shortcut.Common.Remove}
            onAction={close}
          />
        </ActionPanel>
      }
    />
  );
}

function idleTime(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return "Just used";
  return minutes < 60 ? `Idle ${minutes} min` : `Idle ${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
