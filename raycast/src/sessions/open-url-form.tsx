import { Action, ActionPanel, Form, Icon, useNavigation } from "@raycast/api";
import { FormValidation, useForm } from "@raycast/utils";
import { identify, openIn, Session } from "../helper/sessions";
import { attempt } from "./attempt";

export function OpenUrlForm({ session, onRefresh }: { session: Session; onRefresh: () => void }) {
  const { pop } = useNavigation();
  const { handleSubmit, itemProps } = useForm<{ url: string }>({
    validation: { url: FormValidation.Required },
    async onSubmit({ url }) {
      const titles = { doing: "Opening the page", done: "Opened the page", failed: "Could not open the page" };
      const opened = await attempt(titles, () => openIn(session, url));
      onRefresh();
      if (opened) pop();
    },
  });
  return (
    <Form
      navigationTitle={`Open URL in ${session.name}`}
      actions={
        <ActionPanel>
          <Action.SubmitForm title="Open URL" icon={Icon.Globe} onSubmit={handleSubmit} />
        </ActionPanel>
      }
    >
      <Form.Description title={session.name} text={`${identify(session)} The page replaces its current tab.`} />
      <Form.TextField title="URL" placeholder="example.com" {...itemProps.url} />
    </Form>
  );
}
