import { showToast, Toast } from "@raycast/api";
import { showFailureToast } from "@raycast/utils";

type Titles = { doing: string; done: string; failed: string };

/** Does some work under a toast, and says whether it succeeded. */
export async function attempt(titles: Titles, work: () => Promise<void>): Promise<boolean> {
  await showToast({ style: Toast.Style.Animated, title: titles.doing });
  try {
    await work();
  } catch (error) {
    await showFailureToast(error, { title: titles.failed });
    return false;
  }
  await showToast({ style: Toast.Style.Success, title: titles.done });
  return true;
}
