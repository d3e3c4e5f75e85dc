import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { locateHelper } from "../src/helper/locate";
import { preferenceFlags } from "../src/helper/preferences";
import { runHelper } from "../src/helper/run";
import inspectPage from "../src/tools/inspect-page";
import { prefer, useHome } from "./support/sandbox";

const home = useHome();
const installed = join(home, ".local/bin/abrowse");

function preferScript(body: string) {
  writeFileSync(join(home, "other"), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  prefer({ executablePath: " ~/other " });
}

test("the helper is found without PATH, also under the preference's old default", () => {
  expect(locateHelper()).toBe(installed);
  prefer({ executablePath: "agent-browser" });
  expect(locateHelper()).toBe(installed);

  const inGoBin = join(home, "go/bin/abrowse-next");
  mkdirSync(join(home, "go/bin"), { recursive: true });
  renameSync(installed, inGoBin);
  onTestFinished(() => renameSync(inGoBin, installed));
  prefer({ executablePath: "abrowse-next" });
  expect(locateHelper()).toBe(inGoBin);
});

test.each([
  ["abrowse-missing", /not found in .*\.local\/bin.*make raycast/],
  ["/nowhere/abrowse", /no executable at \/nowhere\/abrowse.*preferences/],
  ["/tmp", /no executable at \/tmp/],
])("a missing helper (%s) says what to do", (executablePath, remedy) => {
  prefer({ executablePath });
  expect(locateHelper).toThrow(remedy);
});

test.each([
  ["echo 'abrowse 0.0.9 (abc)'", /version 0\.0\.9.*make raycast/],
  ["echo 'agent-browser 0.41.2'", /is not abrowse.*make raycast/],
  [`[ "$1" = --version ] && echo 'abrowse 0.10.0' || echo broken >&2`, /no answer \(broken\).*abrowse doctor/],
])("a helper that answers with `%s` says what to do", async (script, remedy) => {
  preferScript(script);
  await expect(inspectPage({ operation: "snapshot" })).rejects.toThrow(remedy);
});

test("a helper that hangs is ended, with a warning against repeating the action", async () => {
  preferScript("exec sleep 600");
  await expect(runHelper([], { timeoutMs: 50 })).rejects.toThrow(/did not answer.*before repeating/);
});

test("preferences become flags", () => {
  const chosen = {
    browserApplication: { path: "/Applications/Brave Browser.app" },
    browserProfile: " -Work ",
    browserDataDirectory: "/data",
    postInteractionDelayMs: "250",
  };
  prefer(chosen);
  expect(preferenceFlags()).toEqual([
    "--browser=/Applications/Brave Browser.app",
    "--profile=-Work",
    "--data-dir=/data",
    "--headed=false",
    "--min-wait=250",
  ]);
  prefer({ ...chosen, useRunningBrowser: true });
  expect(preferenceFlags()).toEqual(["--browser=extension", "--min-wait=250"]);
});
