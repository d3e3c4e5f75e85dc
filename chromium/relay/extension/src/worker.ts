// The service worker. It keeps a port to the relay (see host.go), which also keeps the browser from ending it.

import { detachAll, detachLeftovers } from "./attachments";
import { Client, type Frame } from "./client";
import { answer } from "./commands";
import "./downloads";
import "./popups";

const HOST = "abrowse.relay";
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 16_000;

let port: chrome.runtime.Port | null = null;
let retryMs = FIRST_RETRY_MS;
const ready = detachLeftovers().then(browserId);

/** Names this browser profile to the relay, the same after every restart. */
async function browserId(): Promise<string> {
  const stored = await chrome.storage.local.get<{ id?: string }>("id");
  const id = stored.id ?? crypto.randomUUID().slice(0, 8);
  await chrome.storage.local.set({ id });
  return id;
}

async function connect(): Promise<void> {
  const id = await ready;
  if (port) return;
  const opened = (port = chrome.runtime.connectNative(HOST));
  const clients = new Map<number, Client>();

  opened.onMessage.addListener((frame: Frame) => {
    retryMs = FIRST_RETRY_MS;
    const client = clients.get(frame.client) ?? new Client(frame.client, opened);
    clients.set(client.id, client);
    if (frame.closed) {
      clients.delete(client.id);
      return detachAll(client);
    }
    const command = client.receive(frame);
    if (command) void answer(client, command);
  });
  opened.onDisconnect.addListener(() => {
    console.warn("The relay has ended:", chrome.runtime.lastError?.message);
    port = null;
    clients.forEach(detachAll);
    // After the last of these, the alarm takes over.
    if (retryMs <= LAST_RETRY_MS) setTimeout(connect, retryMs);
    retryMs *= 2;
  });
  opened.postMessage({ hello: id });
}

// Each of these also starts the worker again if the browser has ended it.
chrome.runtime.onStartup.addListener(connect);
chrome.alarms.onAlarm.addListener(connect);
chrome.tabs.onCreated.addListener(connect);
chrome.tabs.onActivated.addListener(connect);
chrome.windows.onFocusChanged.addListener((windowId) => {
  if (windowId !== chrome.windows.WINDOW_ID_NONE) void connect().then(() => port?.postMessage({ focused: true }));
});
void chrome.alarms.create({ periodInMinutes: 0.5 });
void connect();
