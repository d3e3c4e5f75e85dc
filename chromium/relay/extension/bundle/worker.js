"use strict";
(() => {
  // src/refusal.ts
  var Refusal = class extends Error {
    constructor(message, code = -32e3) {
      super(message);
      this.code = code;
    }
  };
  var BEYOND_EXTENSION = -32050;
  var UNKNOWN_METHOD = -32601;
  var noTarget = () => new Refusal("No target with given id found");
  var noSession = () => new Refusal("Session with given id not found.");
  var beyondExtension = () => new Refusal("Not allowed to an extension", BEYOND_EXTENSION);
  function asRefusal(error) {
    if (error instanceof Refusal) return error;
    const text = error instanceof Error ? error.message : String(error);
    if (/^No (tab|target) with/.test(text)) return noTarget();
    if (/^(Debugger is not attached|Detached while)/.test(text)) return noSession();
    if (!text.startsWith("{")) return new Refusal(text);
    const { code, message } = JSON.parse(text);
    const barred = code === UNKNOWN_METHOD || /^Not allowed|browser-level commands/.test(message);
    return barred ? beyondExtension() : new Refusal(message, code);
  }

  // src/attachments.ts
  var byTab = /* @__PURE__ */ new Map();
  var attachmentOf = (tabId) => tabId === void 0 ? void 0 : byTab.get(tabId);
  async function attach(client, tabId, targetId) {
    await chrome.debugger.attach({ tabId }, "1.3");
    const attachment = { client, tabId, targetId, sessionId: crypto.randomUUID(), frames: /* @__PURE__ */ new Set() };
    byTab.set(tabId, attachment);
    if (!client.closed) return attachment.sessionId;
    await detach(attachment);
    throw new Refusal("The client has gone");
  }
  function findSession(client, sessionId) {
    for (const each of byTab.values()) {
      if (each.client === client && (each.sessionId === sessionId || each.frames.has(sessionId))) return each;
    }
    throw noSession();
  }
  async function detach({ tabId }) {
    byTab.delete(tabId);
    await chrome.debugger.detach({ tabId }).catch(() => void 0);
  }
  function detachAll(client) {
    client.closed = true;
    for (const each of byTab.values()) if (each.client === client) void detach(each);
  }
  async function detachLeftovers() {
    for (const { attached, tabId } of await chrome.debugger.getTargets()) {
      if (attached && tabId !== void 0) await detach({ tabId });
    }
  }
  chrome.debugger.onEvent.addListener((source, method, params) => {
    const attachment = attachmentOf(source.tabId);
    if (!attachment) return;
    const frame = params?.sessionId ?? "";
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

  // src/client.ts
  var MAX_PIECE = 1 << 20;
  var Client = class {
    constructor(id, port2) {
      this.id = id;
      this.port = port2;
      this.closed = false;
      this.pieces = [];
    }
    /** Returns the command that the frame completes. */
    receive(frame) {
      this.pieces.push(frame.text ?? "");
      return frame.more ? null : JSON.parse(this.pieces.splice(0).join(""));
    }
    send(message) {
      const text = JSON.stringify(message);
      for (let start = 0, end; !this.closed && start < text.length; start = end) {
        end = start + MAX_PIECE;
        if ((text.codePointAt(end - 1) ?? 0) > 65535) end++;
        this.port.postMessage({ client: this.id, text: text.slice(start, end), more: end < text.length });
      }
    }
    emit(method, params, sessionId) {
      this.send({ method, params, sessionId });
    }
  };

  // src/targets.ts
  async function pages() {
    return (await chrome.debugger.getTargets()).filter((target) => target.tabId !== void 0);
  }
  async function pageWith(test) {
    const page = (await pages()).find(test);
    if (!page) throw noTarget();
    return page;
  }
  var infoOf = ({ id, url, title }) => ({ targetId: id, type: "page", url, title });

  // src/commands.ts
  var WITHIN_REACH = /^(https?:|file:|data:|blob:|about:blank)/;
  async function answer(client, command) {
    const { id, sessionId, method, params } = command;
    try {
      const result = await (sessionId ? toPage(client, sessionId, command) : toBrowser(client, method, params ?? {}));
      client.send({ id, sessionId, result: result ?? {} });
    } catch (error) {
      const { code, message } = asRefusal(error);
      client.send({ id, sessionId, error: { code, message } });
    }
  }
  function toPage(client, sessionId, { method, params }) {
    const { tabId, frames } = findSession(client, sessionId);
    if (method === "Page.navigate" && !WITHIN_REACH.test(String(params?.url))) throw beyondExtension();
    return chrome.debugger.sendCommand(frames.has(sessionId) ? { tabId, sessionId } : { tabId }, method, params);
  }
  async function toBrowser(client, method, params) {
    const named = () => pageWith((page) => page.id === params.targetId);
    switch (method) {
      case "Target.setDiscoverTargets":
      case "Browser.setDownloadBehavior":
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
  async function inFront() {
    const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
    const shown = (await pages()).filter((page) => page.tabId === tab?.id);
    return shown.map((page) => ({ ...infoOf(page), embedderData: { tabActive: true } }));
  }
  async function openInBackground(url) {
    const windows = await chrome.windows.getAll({ windowTypes: ["normal"] });
    const tab = windows.length ? await chrome.tabs.create({ url, active: false }) : (await chrome.windows.create({ url, focused: false }))?.tabs?.[0];
    const page = await pageWith((each) => each.tabId === tab?.id);
    await chrome.tabs.update(page.tabId, { autoDiscardable: false });
    return page.id;
  }
  async function close({ tabId, id }) {
    try {
      if (!attachmentOf(tabId)) await chrome.debugger.attach({ tabId }, "1.3");
      await chrome.debugger.sendCommand({ tabId }, "Target.closeTarget", { targetId: id });
    } catch {
      await chrome.tabs.remove(tabId);
    }
  }

  // src/downloads.ts
  var running = [];
  var MAX_RUNNING = 100;
  chrome.debugger.onEvent.addListener((source, method, params) => {
    const client = attachmentOf(source.tabId)?.client;
    if (!client || method !== "Page.downloadWillBegin") return;
    const { guid, url } = params;
    if (running.push({ guid, url, client }) > MAX_RUNNING) running.shift();
    client.emit("Browser.downloadWillBegin", params);
  });
  chrome.downloads.onChanged.addListener(async ({ id, state }) => {
    if (!running.length || !state || state.current === "in_progress") return;
    const [item] = await chrome.downloads.search({ id });
    const at = running.findIndex(
      ({ url }) => item && (url.startsWith("data:") ? url.startsWith(item.finalUrl) : url === item.finalUrl)
    );
    const [ended] = at < 0 ? [] : running.splice(at, 1);
    ended?.client.emit("Browser.downloadProgress", {
      guid: ended.guid,
      state: state.current === "complete" ? "completed" : "canceled",
      filePath: item?.filename
    });
  });

  // src/popups.ts
  chrome.webNavigation.onCreatedNavigationTarget.addListener(async ({ sourceTabId, tabId }) => {
    const opener = attachmentOf(sourceTabId);
    const popup = opener && (await pages()).find((page) => page.tabId === tabId);
    if (popup)
      opener.client.emit("Target.targetCreated", { targetInfo: { ...infoOf(popup), openerId: opener.targetId } });
  });

  // src/worker.ts
  var HOST = "abrowse.relay";
  var FIRST_RETRY_MS = 250;
  var LAST_RETRY_MS = 16e3;
  var port = null;
  var retryMs = FIRST_RETRY_MS;
  var ready = detachLeftovers().then(browserId);
  async function browserId() {
    const stored = await chrome.storage.local.get("id");
    const id = stored.id ?? crypto.randomUUID().slice(0, 8);
    await chrome.storage.local.set({ id });
    return id;
  }
  async function connect() {
    const id = await ready;
    if (port) return;
    const opened = port = chrome.runtime.connectNative(HOST);
    const clients = /* @__PURE__ */ new Map();
    opened.onMessage.addListener((frame) => {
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
      if (retryMs <= LAST_RETRY_MS) setTimeout(connect, retryMs);
      retryMs *= 2;
    });
    opened.postMessage({ hello: id });
  }
  chrome.runtime.onStartup.addListener(connect);
  chrome.alarms.onAlarm.addListener(connect);
  chrome.tabs.onCreated.addListener(connect);
  chrome.tabs.onActivated.addListener(connect);
  chrome.windows.onFocusChanged.addListener((windowId) => {
    if (windowId !== chrome.windows.WINDOW_ID_NONE) void connect().then(() => port?.postMessage({ focused: true }));
  });
  void chrome.alarms.create({ periodInMinutes: 0.5 });
  void connect();
})();
