import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, beforeEach, vi } from "vitest";
import { getPreferenceValues } from "./raycast";

export const HELPER = resolve("../bin/abrowse");

type Preference = { name: string; default?: unknown };
const declared: Preference[] = JSON.parse(readFileSync("package.json", "utf8")).preferences;

/** Sets the preferences: the manifest's defaults, but without a window, and then these. */
export function prefer(chosen: object = {}) {
  const defaults = Object.fromEntries(declared.map((preference) => [preference.name, preference.default]));
  getPreferenceValues.mockReturnValue({ ...defaults, showBrowserWindow: false, ...chosen });
}

/** Runs the helper as a person at a terminal does. */
export async function abrowse(...args: string[]) {
  const { stdout } = await promisify(execFile)(HELPER, ["--json", ...args]);
  return JSON.parse(stdout).data;
}

/** Gives the file's tests a home of their own, with the real helper installed in it. */
export function useHome(): string {
  // A socket's path is short, and macOS's temporary folder is not.
  const home = mkdtempSync("/tmp/raycast-");
  beforeAll(() => {
    mkdirSync(join(home, ".local/bin"), { recursive: true });
    symlinkSync(HELPER, join(home, ".local/bin/abrowse"));
    for (const name of ["HOME", "TMPDIR", "XDG_RUNTIME_DIR"]) vi.stubEnv(name, home);
    for (const name of ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "GOBIN", "GOPATH"]) {
      vi.stubEnv(name, undefined);
    }
  });
  beforeEach(() => {
    vi.clearAllMocks();
    prefer();
  });
  afterAll(async () => {
    await closeAll();
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  });
  return home;
}

export async function closeAll() {
  await Promise.all(["raycast", "default"].map((namespace) => abrowse("--namespace", namespace, "close", "--all")));
}

/** A loopback site. `page` publishes some HTML; `hits` has every request's path. */
export function useSite() {
  const pages = new Map<string, string>();
  const hits: string[] = [];
  const server = createServer((request, response) => {
    hits.push(request.url ?? "");
    response.setHeader("Content-Type", "text/html; charset=utf-8").end(pages.get(request.url ?? ""));
  });
  beforeAll(() => new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening)));
  beforeEach(() => void hits.splice(0));
  afterAll(() => void server.close().closeAllConnections());
  function page(path: string, html: string): string {
    pages.set(path, `<!doctype html>${html}`);
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  }
  return { page, hits };
}
