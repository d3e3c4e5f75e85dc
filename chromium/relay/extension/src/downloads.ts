// A page's session tells which tab began a download, and chrome.downloads where the file is.

import { attachmentOf } from "./attachments";
import type { Client } from "./client";

type Begun = {
  guid: string;
  url: string;
};

/** The downloads of attached tabs that have not ended, oldest first. The person's own never get here. */
const running: (Begun & { client: Client })[] = [];
const MAX_RUNNING = 100;

chrome.debugger.onEvent.addListener((source, method, params) => {
  const client = attachmentOf(source.tabId)?.client;
  if (!client || method !== "Page.downloadWillBegin") return;
  const { guid, url } = params as Begun;
  if (running.push({ guid, url, client }) > MAX_RUNNING) running.shift();
  client.emit("Browser.downloadWillBegin", params);
});

chrome.downloads.onChanged.addListener(async ({ id, state }) => {
  if (!running.length || !state || state.current === "in_progress") return;
  const [item] = await chrome.downloads.search({ id });
  // The browser cuts a long data: address short.
  const at = running.findIndex(
    ({ url }) => item && (url.startsWith("data:") ? url.startsWith(item.finalUrl) : url === item.finalUrl),
  );
  const [ended] = at < 0 ? [] : running.splice(at, 1);
  ended?.client.emit("Browser.downloadProgress", {
    guid: ended.guid,
    state: state.current === "complete" ? "completed" : "canceled",
    filePath: item?.filename,
  });
});
