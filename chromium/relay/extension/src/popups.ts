import { attachmentOf } from "./attachments";
import { infoOf, pages } from "./targets";

// A tab's openerTabId will not do: a tab that the person opens beside it has that too.
chrome.webNavigation.onCreatedNavigationTarget.addListener(async ({ sourceTabId, tabId }) => {
  const opener = attachmentOf(sourceTabId);
  const popup = opener && (await pages()).find((page) => page.tabId === tabId);
  if (popup)
    opener.client.emit("Target.targetCreated", { targetInfo: { ...infoOf(popup), openerId: opener.targetId } });
});
