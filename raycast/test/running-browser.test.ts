import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { listSessions } from "../src/helper/sessions";
import closeBrowser from "../src/tools/close-browser";
import interactWithPage, { confirmation } from "../src/tools/interact-with-page";
import openBrowser from "../src/tools/open-browser";
import { abrowse, prefer, useHome, useSite } from "./support/sandbox";

const home = useHome();
const site = useSite();

/** Starts a browser as the person's own: with the extension, and on a page. */
async function startRunningBrowser(url: string) {
  const dataDir = join(home, "running");
  const extension = (await abrowse("extension", "install", "--data-dir", dataDir)).path;
  const switches = ["--headless", "--no-sandbox", "--use-mock-keychain", "--disable-background-networking"];
  const running = spawn(
    (await abrowse("install")).path,
    [...switches, `--user-data-dir=${dataDir}`, `--load-extension=${extension}`, url],
    { stdio: "ignore" },
  );
  onTestFinished(async () => void (running.kill() && (await once(running, "exit"))));
  const relays = join(home, "abrowse/run/relays");
  await vi.waitUntil(() => existsSync(relays) && readdirSync(relays).length && site.hits.includes("/shown"), 50_000);
}

test("Use My Running Browser takes the person's tab after a confirmation, and gives it back", async () => {
  prefer({ useRunningBrowser: true, browserProfile: "Ignored" });
  await expect(openBrowser({ url: site.page("/other", "Other") })).rejects.toThrow(/abrowse extension install/);

  await startRunningBrowser(site.page("/mine", `<title>Inbox</title><h1>Two unread</h1><img src="/shown">`));
  const claim = { action: "claim-tab", permissionLevel: "interactive" } as const;
  expect(await confirmation(claim)).toMatchObject({
    style: "Destructive",
    message: expect.stringMatching(/^Take over tab "Inbox" on 127\.0\.0\.1/),
  });
  expect(await interactWithPage(claim)).toContain("Two unread");
  expect((await listSessions()).sessions).toMatchObject([{ name: "raycast", browser: "extension", headed: true }]);

  await closeBrowser({});
  expect(await interactWithPage({ ...claim, target: "inbox" })).toContain("Two unread");
  await closeBrowser({});
});
