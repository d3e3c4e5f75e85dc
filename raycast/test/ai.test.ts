import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

type Schema = { type: string; enum?: string[]; properties?: Record<string, Schema>; items?: Schema };
type Call = string | { name: string; arguments?: Record<string, unknown> };
type Expectation = { callsTool?: Call; not?: Expectation };
type Eval = { input: string; mocks: Record<string, unknown>; expected: Expectation[] };

const built: { tools: { name: string; input: Schema }[] } = JSON.parse(readFileSync("dist/package.json", "utf8"));
const schemas = new Map(built.tools.map((tool) => [tool.name, tool.input]));
const evals: Eval[] = parse(readFileSync("ai.yaml", "utf8")).evals;

function callIn({ callsTool, not }: Expectation): Exclude<Call, string> | undefined {
  if (not) return callIn(not);
  return typeof callsTool === "string" ? { name: callsTool } : callsTool;
}

function fieldAt(schema: Schema | undefined, path: string) {
  return path.split(".").reduce((at, key) => (/^\d+$/.test(key) ? at?.items : at?.properties?.[key]), schema);
}

test.each(evals)("the calls fit the tools' schemas: $input", ({ input, mocks, expected }) => {
  expect(input).toMatch(/^@agent-browser /);
  expect([...schemas.keys()]).toEqual(expect.arrayContaining(Object.keys(mocks)));
  for (const expectation of expected) {
    const call = callIn(expectation);
    if (!call) continue;
    expect(expectation.not ? [...schemas.keys()] : Object.keys(mocks)).toContain(call.name);
    for (const [path, matcher] of Object.entries(call.arguments ?? {})) {
      const field = fieldAt(schemas.get(call.name), path);
      const value = typeof matcher === "object" ? (matcher as { includes: string }).includes : matcher;
      expect(field?.type, `${call.name}: ${path}`).toBe(typeof value);
      expect(field?.enum ?? [value], `${call.name}: ${path}`).toContain(value);
    }
  }
});
