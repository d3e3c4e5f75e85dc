import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import closeBrowser, { confirmation as confirmClose } from "../src/tools/close-browser";
import inspectPage from "../src/tools/inspect-page";
import interactWithPage, { confirmation as confirmInteract } from "../src/tools/interact-with-page";
import openBrowser, { confirmation as confirmOpen } from "../src/tools/open-browser";
import typeWithKeyboard, { confirmation as confirmKeyboard } from "../src/tools/type-with-keyboard";
import { abrowse, HELPER, prefer, useHome, useSite } from "./support/sandbox";

const home = useHome();
const site = useSite();

const SHOP = `<title>Shop</title><input id="note" aria-label="Note"><input id="secret" type="password" aria-label="Password">
  <button id="details" onclick="out.textContent = 'Made of clay'">Details</button>
  <button id="order" onclick="fetch('/ordered'); out.textContent = 'Ordered: ' + note.value">Place order</button><p id="out"></p>`;

const openShop = () => openBrowser({ url: site.page("/shop", SHOP) });
const refOf = (name: string, snapshot: string) => `@${new RegExp(`"${name}".*ref=(e\\d+)`).exec(snapshot)?.[1]}`;
const permissionLevel = "interactive" as const;

test("opening answers with the fenced page, in one run of the helper", async () => {
  const counting = join(home, "counting");
  writeFileSync(counting, `#!/bin/sh\necho run >> ${home}/runs\nexec ${HELPER} "$@"\n`, { mode: 0o755 });
  prefer({ executablePath: counting });
  expect(await openShop()).toMatch(/AGENT_BROWSER_PAGE_CONTENT.*button "Place order".*END_AGENT_BROWSER_PAGE_CONTENT/s);
  expect(readFileSync(join(home, "runs"), "utf8")).toBe("run\n");
});

test("inspecting reads the page and takes screenshots", async () => {
  await openShop();
  expect(await inspectPage({ operation: "get-text", target: "#order" })).toContain("Place order");
  const path = /\/\S+\.(png|jpe?g)/.exec(await inspectPage({ operation: "screenshot" }))?.[0];
  expect(existsSync(path ?? "")).toBe(true);
});

test("a harmless click is confirmed by name, and answers with what changed", async () => {
  const input = { action: "click" as const, target: refOf("Details", await openShop()), permissionLevel };
  expect(await confirmInteract(input)).toEqual({
    style: "Regular",
    message: expect.stringMatching(/^Click button "Details" on 127\.0\.0\.1:\d+$/),
    info: [
      { name: "Session", value: "raycast" },
      { name: "Browser", value: expect.stringMatching(/chrom/i) },
      { name: "Profile", value: "None" },
    ],
  });
  expect(await interactWithPage(input)).toContain("Made of clay");
});

test("a purchase is destructive whatever the model claims, and every step is shown", async () => {
  await openShop();
  const steps = [
    { action: "fill" as const, target: "#note", value: "Ring twice" },
    { action: "click" as const, target: "#order" },
  ];
  const asked = await confirmInteract({ steps, permissionLevel });
  expect(asked?.style).toBe("Destructive");
  expect(asked?.info?.slice(0, 2)).toEqual([
    { name: "Step 1", value: expect.stringMatching(/"Note".*"Ring twice"/) },
    { name: "Step 2", value: expect.stringContaining('Click button "Place order"') },
  ]);
  expect(site.hits).not.toContain("/ordered");
  expect(await interactWithPage({ steps, permissionLevel })).toContain("Ordered: Ring twice");
});

test("what cannot be described is not confirmed, and a password is not typed", async () => {
  await openShop();
  await expect(confirmInteract({ action: "click", target: "@e99999", permissionLevel })).rejects.toThrow(/snapshot/);
  const password = { action: "fill" as const, target: "#secret", value: "plum", permissionLevel };
  await expect(interactWithPage(password)).rejects.toThrow(/password/i);
});

test("the virtual keyboard confirms the exact text and types it", async () => {
  const keys = [..."THROW", "Enter"].map((key) => `<button onclick="out.textContent += '${key}'">${key}</button>`);
  await openBrowser({ url: site.page("/game", `<p id="out"></p>${keys.join("")}`) });
  const input = { text: "WORTH", submit: true, permissionLevel };
  expect((await confirmKeyboard(input))?.message).toMatch(/"WORTH".*Enter/);
  expect(await typeWithKeyboard(input)).toContain("WORTHEnter");
});

test("changed preferences spare the open session", async () => {
  await openShop();
  prefer({ browserApplication: { path: "/Applications/Gone.app" }, browserProfile: "Gone", showBrowserWindow: true });
  expect(await confirmOpen({ url: "example.com" })).toBeUndefined();
  expect(await openShop()).toContain("Place order");
});

test("opening asks only for a profile other than the preferred one", async () => {
  const browserDataDirectory = join(home, "data");
  const info_cache = { Default: { name: "Personal" }, "Profile 1": { name: "Work" } };
  for (const folder of Object.keys(info_cache)) mkdirSync(join(browserDataDirectory, folder), { recursive: true });
  writeFileSync(join(browserDataDirectory, "Local State"), JSON.stringify({ profile: { info_cache } }));
  prefer({ browserDataDirectory, browserProfile: "Work" });

  const input = { url: site.page("/mail", "<h1>Mail</h1>"), session: "mail" };
  expect(await confirmOpen(input)).toBeUndefined();
  expect(await confirmOpen({ ...input, profile: "profile 1" })).toBeUndefined();
  expect((await confirmOpen({ ...input, profile: "default" }))?.info).toContainEqual({
    name: "Profile",
    value: "Personal",
  });
  await expect(openBrowser({ ...input, profile: join(home, "mine") })).rejects.toThrow(/path/);
  expect(await openBrowser({ ...input, profile: "default" })).toContain("Mail");
  await expect(confirmOpen({ ...input, profile: "Work" })).rejects.toThrow(/Close the session first/);
  expect((await confirmClose({ session: "mail" }))?.info).toContainEqual({ name: "Profile", value: "Personal" });
  await closeBrowser({ session: "mail" });
});

test("a session from the command line is continued, and closed after asking", async () => {
  await abrowse("--session", "terminal", "open", site.page("/draft", "<title>Draft</title>"));
  expect(await inspectPage({ operation: "get-title", session: "terminal" })).toContain("Draft");
  expect((await confirmClose({ session: "terminal" }))?.message).toContain("terminal");
  await closeBrowser({ session: "terminal" });
  expect((await abrowse("session", "list")).sessions).toEqual([]);
});
