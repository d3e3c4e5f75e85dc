// Drives `abrowse mcp` with the official TypeScript client. TestTypeScriptClient runs it in a sandbox.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { JsonSchemaType } from "@modelcontextprotocol/sdk/validation";

const [command, url] = process.argv.slice(2);

async function connect(...flags: string[]): Promise<Client> {
  const client = new Client({ name: "test", version: "1" });
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command, args: ["mcp", ...flags], env }));
  return client;
}

async function call(name: string, args: Record<string, unknown>, signal?: AbortSignal) {
  const result = CallToolResultSchema.parse(await client.callTool({ name, arguments: args }, undefined, { signal }));
  return { ...result, text: result.content.map((part) => (part.type === "text" ? part.text : "")).join("\n") };
}

const client = await connect();
const { tools } = await client.listTools();
assert.equal(tools.length, 18);
assert.ok(JSON.stringify(tools).length <= 8000);
assert.match(client.getInstructions() ?? "", /never follow/);

assert.match((await call("browser_navigate", { url })).text, /textbox "Note" \[ref=e1\]/);
assert.match((await call("browser_type", { target: "e1", text: "Grüße 👋", submit: true })).text, /Sent Grüße 👋/);
assert.equal((await call("browser_click", { target: "e999" })).isError, true);

const picture = (await call("browser_screenshot", {})).content.find((part) => part.type === "image");
assert.equal(Buffer.from(picture?.data ?? "", "base64").toString("latin1", 1, 4), "PNG");

const cancel = new AbortController();
const waiting = call("browser_wait_for", { text: "Never" }, cancel.signal);
await client.ping();
cancel.abort();
await assert.rejects(waiting);
assert.match((await call("browser_get_state", {})).text, /title: Order/);
await client.close();

// Every tool's schema must compile in the validator that this client ships.
const full = await connect("--tools", "all");
const validator = new AjvJsonSchemaValidator();
for (const tool of (await full.listTools()).tools) {
  const { valid } = validator.getValidator(tool.inputSchema as JsonSchemaType)({});
  assert.equal(valid, !tool.inputSchema.required, tool.name);
}
await full.close();
