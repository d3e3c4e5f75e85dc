// Page-level commands go to chrome.debugger. It has no browser-level session, so chrome.tabs stands in for one.

import { attach, attachmentOf, detach, findSession } from "./attachments";
import type { Client, Command } from "./client";
import { asRefusal, beyondExtension } from "./refusal";
import { infoOf, type Page, pages, pageWith } from "./targets";

interface Params {
  targetId?: string;
  sessionId?: string;
  url?: string;
  filter?: { type?: string }[];
}

const WITHIN_REACH = /^(https?:|file:|data:|blob:|about:blank)/;

export async function answer(client: Client, command: Command): Promise<void> {
  const { id, sessionId, method, params } = command;
  try {
    const result = await (sessionId ? toPage(client, sessionId, command) : toBrowser(client, method, params ?? {}));
    client.send({ id, sessionId, result: result ?? {} });
  } catch (error) {
    const { code, message } = asRefusal(error);
    client.send({ id, sessionId, error: { code, message } });
  }
}

/** It must not wait before it sends: commands have to reach a page in their order. */
function toPage(client: Client, sessionId: string, { method, params }: Command): Promise<unknown> {
  const { tabId, frames } = findSession(client, sessionId);
  // The browser would go there, and end the debugging of the tab.
  if (method === "Page.navigate" && !WITHIN_REACH.test(String(params?.url))) throw beyondExtension();
  return chrome.debugger.sendCommand(frames.has(sessionId) ? { tabId, sessionId } : { tabId }, method, params);
}

async function toBrowser(client: Client, method: string, params: Params): Promise<unknown> {
  const named = () => pageWith((page) => page.id === params.targetId);
  switch (method) {
    case "Target.setDiscoverTargets":
    case "Browser.setDownloadBehavior":
      // Popups and downloads are always reported.
      return {};
    case "Target.getTargets":
      return { targetInfos: params.filter?.[0]?.type === "tab" ? await inFront() : (await pages()).map(infoOf) };
    case "Target.getTargetInfo":
      return { targetInfo: infoOf(await named()) };
    case "Target.createTarget":
      return { targetId: await openInBackground(params.url) };
    case "Target.attachToTarget": {
      const { tabId, id } = await named();
      return { sessionId: await attach(client, tabId, id) };
    }
    case "Target.detachFromTarget":
      return detach(findSession(client, params.sessionId ?? ""));
    case "Target.activateTarget": {
      const tab = await chrome.tabs.update((await named()).tabId, { active: true });
      if (tab) await chrome.windows.update(tab.windowId, { focused: true });
      return {};
    }
    case "Target.closeTarget":
      return close(await named());
  }
  throw beyondExtension();
}

async function inFront(): Promise<object[]> {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const shown = (await pages()).filter((page) => page.tabId === tab?.id);
  return shown.map((page) => ({ ...infoOf(page), embedderData: { tabActive: true } }));
}

async function openInBackground(url?: string): Promise<string> {
  // A browser on macOS runs on without a window.
  const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
  const tab = windows.length
    ? await chrome.tabs.create({ url, active: false })
    : (await chrome.windows.create({ url, focused: false }))?.tabs?.[0];
  const page = await pageWith((each) => each.tabId === tab?.id);
  await chrome.tabs.update(page.tabId, { autoDiscardable: false });
  return page.id;
}

/** chrome.tabs.remove lets a page ask about unsaved changes, in front of the person. So it is only for a tab that the debugger cannot reach. */
async function close({ tabId, id }: Page): Promise<void> {
  try {
    if (!attachmentOf(tabId)) await chrome.debugger.attach({ tabId }, "1.3");
    await chrome.debugger.sendCommand({ tabId }, "Target.closeTarget", { targetId: id });
  } catch {
    await chrome.tabs.remove(tabId);
  }
}
