import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ReactElement } from "react";
import { act, create, ReactTestInstance, ReactTestRenderer } from "react-test-renderer";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import browse from "../src/browse";
import { listSessions } from "../src/helper/sessions";
import ManageSessions from "../src/manage-sessions";
import openBrowser from "../src/tools/open-browser";
import { confirmAlert, lastToast, open, pop } from "./support/raycast";
import { abrowse, closeAll, prefer, useHome, useSite } from "./support/sandbox";

vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", true);
vi.stubEnv("ABROWSE_OSASCRIPT", resolve("../bin/osascript-stand-in"));
const home = useHome();
const site = useSite();
const mounted: ReactTestRenderer[] = [];
afterEach(async () => {
  await act(async () => mounted.splice(0).forEach((view) => view.unmount()));
  await closeAll();
});

const all = (parent: ReactTestInstance, type: string) => parent.findAll((node) => node.type === type);
const action = (parent: ReactTestInstance, title: string) =>
  all(parent, "Action").find((node) => node.props.title === title)?.props;
const rowFrom = (list: ReactTestInstance, source: string) =>
  all(list, "Item").find((row) => row.props.accessories?.at(-1).tag === source)!;

async function render(view: ReactElement) {
  const rendered = await act(async () => create(view));
  mounted.push(rendered);
  return rendered.root;
}

async function loaded(list: ReactTestInstance) {
  while (all(list, "List")[0].props.isLoading) await act(() => setTimeout(10));
  return list;
}

async function submit(form: ReactTestInstance, url: string) {
  await act(() => action(form, "Open URL")?.onSubmit({ url }));
}

const runBrowse = (args: object) => browse({ arguments: { session: "", profile: "", ...args } } as never);

test("Open in Agent Browser starts a visible session, which can be brought to the front", async () => {
  await runBrowse({ url: site.page("/home", "Home").replace("http://", "") });
  expect(lastToast()).toMatchObject({ style: "Success" });
  expect(site.hits).toContain("/home");

  const row = rowFrom(await loaded(await render(<ManageSessions />)), "Raycast");
  expect(row.props.accessories).toContainEqual(expect.objectContaining({ text: "Visible" }));
  await act(action(row, "Bring to Front")?.onAction);
  expect(lastToast()).toMatchObject({ style: "Success", title: "Brought to front" });
});

test("Open in Agent Browser reports a hidden session and a wrong profile", async () => {
  const url = site.page("/home", "Home");
  await openBrowser({ url });
  await runBrowse({ url });
  expect(lastToast()).toMatchObject({ style: "Failure", title: "Opened in a hidden session" });
  await runBrowse({ url, session: "other", profile: "Wrok" });
  expect(lastToast()).toMatchObject({ style: "Failure", message: expect.stringContaining("Wrok") });
});

test("Manage Sessions keeps two sessions of one name apart", async () => {
  await openBrowser({ url: site.page("/private-address", "A"), session: "work" });
  await abrowse("--session", "work", "open", site.page("/second", "B"));
  const list = await loaded(await render(<ManageSessions />));
  expect(all(list, "Item").map((row) => row.props.title)).toEqual(["work", "work"]);
  expect(JSON.stringify(await listSessions())).not.toContain("private-address");

  const terminal = rowFrom(list, "Command line");
  expect(action(terminal, "Copy Name")?.content).toBe("work");
  expect(action(terminal, "Bring to Front")).toBeUndefined();
  const form = await render(action(terminal, "Open URL")?.target);
  expect(all(form, "Description")[0].props.text).toMatch(/Source: Command line.*Profile: none/);
  await submit(form, site.page("/third", "C"));
  await loaded(list);
  expect(pop).toHaveBeenCalled();
  expect((await abrowse("--session", "work", "get", "url")).url).toContain("/third");

  const raycast = rowFrom(list, "Raycast");
  const staleForm = await render(action(raycast, "Open URL")?.target);
  const close = action(raycast, "Close Session")?.onAction;
  confirmAlert.mockResolvedValue(false);
  await act(close);
  expect(confirmAlert.mock.lastCall?.[0]).toMatchObject({
    message: expect.stringContaining("Source: Raycast"),
    primaryAction: { style: "Destructive" },
  });
  expect((await listSessions()).sessions).toHaveLength(2);
  confirmAlert.mockResolvedValue(true);
  await act(close);
  expect(all(await loaded(list), "Item")).toHaveLength(1);

  // The row has gone. Its actions neither start it again nor reach its namesake.
  await submit(staleForm, site.page("/never", "D"));
  expect(lastToast()).toMatchObject({ style: "Failure", message: expect.stringContaining("has ended") });
  await act(close);
  expect(lastToast()).toMatchObject({ style: "Failure" });
  await loaded(list);
  expect(site.hits).not.toContain("/never");
  expect((await listSessions()).sessions).toMatchObject([{ name: "work", namespace: "default" }]);
});

test("Manage Sessions shows the other sources when one fails, and Watch opens the session's dashboard", async () => {
  await openBrowser({ url: site.page("/home", "Home") });
  const broken = createServer((client) => client.resume().end('\n{"success":false}'));
  await new Promise<void>((listening) => broken.listen(join(home, "abrowse/run/broken.sock"), listening));
  onTestFinished(() => void broken.close());
  const list = await loaded(await render(<ManageSessions />));
  expect(all(list, "Item").map((row) => row.props)).toMatchObject([
    { title: "raycast" },
    { title: "Some sessions are missing", subtitle: { value: expect.stringContaining('"broken"') } },
  ]);

  onTestFinished(async () => void (await abrowse("--namespace", "raycast", "dashboard", "stop")));
  await act(action(rowFrom(list, "Raycast"), "Watch")?.onAction);
  const address = new URL(open.mock.lastCall?.[0]);
  expect(address.hash).toBe("#raycast");
  expect(await (await fetch(address)).text()).toContain("<title>");
});

test("Manage Sessions lists and closes a session in Dia", async () => {
  prefer({ browserApplication: { path: "/Applications/Dia.app" }, browserProfile: "Work" });
  expect(await openBrowser({ url: site.page("/home", "Home") })).toContain("Home");
  const list = await loaded(await render(<ManageSessions />));
  const row = rowFrom(list, "Raycast");
  expect(row.props.subtitle).toBe("Dia · Work");
  await act(action(row, "Bring to Front")?.onAction);
  expect(lastToast()).toMatchObject({ style: "Success", title: "Brought to front" });
  confirmAlert.mockResolvedValue(true);
  await act(action(row, "Close Session")?.onAction);
  expect(all(await loaded(list), "Item")).toHaveLength(0);
});
