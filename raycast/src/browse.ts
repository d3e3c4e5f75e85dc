import { LaunchProps, showToast, Toast } from "@raycast/api";
import { showFailureToast } from "@raycast/utils";
import { listSessions } from "./helper/sessions";
import { callTool, NAMESPACE } from "./helper/tool";

export default async function browse(props: LaunchProps<{ arguments: Arguments.Browse }>): Promise<void> {
  const { url, profile } = props.arguments;
  const session = props.arguments.session?.trim() || "raycast";
  await showToast({ style: Toast.Style.Animated, title: "Opening the page" });
  try {
    await callTool("open-browser", { url, session, profile }, { overrides: { showBrowserWindow: true } });
    await showToast(
      (await isHidden(session))
        ? {
            style: Toast.Style.Failure,
            title: "Opened in a hidden session",
            message: "This session was started without a window. Close it in Manage Sessions, or name another.",
          }
        : { style: Toast.Style.Success, title: "Opened the page" },
    );
  } catch (error) {
    await showFailureToast(error, { title: "Could not open the page" });
  }
}

/** A session that was open already keeps its visibility. */
async function isHidden(name: string): Promise<boolean> {
  const { sessions } = await listSessions();
  const named = (namespace: string) => sessions.find((each) => each.name === name && each.namespace === namespace);
  return (named(NAMESPACE) ?? named("default"))?.headed === false;
}
