import { LaunchProps, showToast, Toast } from "@raycast/api";
import { showFailureToast } from "@raycast/utils";
import { runTool } from "./helper/tool";

export default async function browse(props: LaunchProps<{ arguments: Arguments.Browse }>): Promise<void> {
  const { url, session, profile } = props.arguments;
  const input = { url, session: session?.trim() || undefined, profile: profile?.trim() || undefined };
  await showToast({ style: Toast.Style.Animated, title: "Opening the page" });
  try {
    const { headed } = await runTool<{ headed: boolean }>("open-browser", input, {
      overrides: { showBrowserWindow: true },
    });
    await showToast(
      headed
        ? { style: Toast.Style.Success, title: "Opened the page" }
        : {
            style: Toast.Style.Failure,
            title: "Opened in a hidden session",
            message: "This session was started without a window. Close it in Manage Sessions, or name another.",
          },
    );
  } catch (error) {
    await showFailureToast(error, { title: "Could not open the page" });
  }
}
