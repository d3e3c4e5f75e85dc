import { ActionPanel, Color, Icon, List } from "@raycast/api";
import { usePromise } from "@raycast/utils";
import { listSessions } from "./helper/sessions";
import { RefreshAction } from "./sessions/refresh-action";
import { SessionItem } from "./sessions/session-item";

export default function ManageSessions() {
  const { data, error, isLoading, revalidate } = usePromise(listSessions, [], {
    failureToastOptions: { title: "Could not list the sessions" },
  });
  const refreshOnly = (
    <ActionPanel>
      <RefreshAction onRefresh={revalidate} />
    </ActionPanel>
  );
  return (
    <List isLoading={isLoading} searchBarPlaceholder="Filter by name, source, browser or profile">
      <List.EmptyView
        icon={error ? Icon.Warning : Icon.Globe}
        title={error ? "Could not list the sessions" : "No sessions"}
        description={error?.message ?? "Ask @agent-browser to open a page, or run Open in Agent Browser."}
        actions={refreshOnly}
      />
      {data?.sessions.map((session) => (
        <SessionItem key={session.id} session={session} onRefresh={revalidate} />
      ))}
      {data?.warnings.map((warning) => (
        <List.Item
          key={warning}
          icon={{ source: Icon.Warning, tintColor: Color.Orange }}
          title="Some sessions are missing"
          subtitle={{ value: warning, tooltip: warning }}
          actions={refreshOnly}
        />
      ))}
    </List>
  );
}
