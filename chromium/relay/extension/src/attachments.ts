// The tabs that the debugger is attached to, each as a CDP session of one client.

import type { Client } from "./client";
import { noSession, Refusal } from "./refusal";

export interface Attachment {
  client: Client;
  tabId: number;
  targetId: string;
  sessionId: string;
  /** The sessions of its out-of-process frames. */
  frames: Set<string>;
}

const byTab = new Map<number, Attachment>();

export const attachmentOf = (tabId?: number) => (tabId === undefined ? undefined : byTab.get(tabId));

export async function attach(client: Client, tabId: number, targetId: string): Promise<string> {
  await chrome.debugger.attach({ tabId }, "1.3");
  const attachment = { client, tabId, targetId, sessionId: crypto.randomUUID(), frames: new Set<string>() };
  byTab.set(tabId, attachment);
  if (!client.closed) return attachment.sessionId;
  await detach(attachment);
  throw new Refusal("The client has gone");
}

export function findSession(client: Client, sessionId: string): Attachment {
  for (const each of byTab.values()) {
    if (each.client === client && (each.sessionId === sessionId || each.frames.has(sessionId))) return each;
  }
  throw noSession();
}

export async function detach({ tabId }: Pick<Attachment, "tabId">): Promise<void> {
  byTab.delete(tabId);
  // It fails if the tab has closed or was not attached, and either will do.
  await chrome.debugger.detach({ tabId }).catch(() => undefined);
}

export function detachAll(client: Client): void {
  client.closed = true;
  for (const each of byTab.values()) if (each.client === client) void detach(each);
}

/** The debugger stays attached when the worker ends, with nobody to listen. */
export async function detachLeftovers(): Promise<void> {
  for (const { attached, tabId } of await chrome.debugger.getTargets()) {
    if (attached && tabId !== undefined) await detach({ tabId });
  }
}

chrome.debugger.onEvent.addListener((source, method, params) => {
  const attachment = attachmentOf(source.tabId);
  if (!attachment) return;
  const frame = (params as { sessionId?: string } | undefined)?.sessionId ?? "";
  if (method === "Target.attachedToTarget") attachment.frames.add(frame);
  if (method === "Target.detachedFromTarget") attachment.frames.delete(frame);
  attachment.client.emit(method, params, source.sessionId ?? attachment.sessionId);
});

chrome.debugger.onDetach.addListener((source, reason) => {
  const attachment = attachmentOf(source.tabId);
  if (!attachment) return;
  const { client, tabId, sessionId, targetId } = attachment;
  byTab.delete(tabId);
  client.emit("Inspector.detached", { reason }, sessionId);
  client.emit("Target.detachedFromTarget", { sessionId, targetId });
});
