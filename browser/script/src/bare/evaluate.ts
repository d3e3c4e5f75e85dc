// Runs a caller's script. An Apple event awaits no promise, so Go asks again for a result that comes late.

import { CHANNEL } from "../watch/probe";
import { isIsolated, isShutOut, runAsPageScript } from "./world";

export interface EvaluateRequest {
  /** Tells this script's result from that of an earlier one, which may still come. */
  id: string;
  source: string;
  /** The script as a function, sent once eval has been "refused": by the page's policy, or because it awaits. */
  literal?: () => unknown;
}

/** Mirrors browser.evaluation. */
export interface Evaluation {
  state: "running" | "refused" | "value" | "unserializable" | "thrown" | "notData" | "lost";
  text?: string;
  /** It ran where the page's own variables cannot be seen. */
  apart?: boolean;
}

let current: { id: string; result: Evaluation } = { id: "", result: { state: "lost" } };

export function evaluate({ id, source, literal }: EvaluateRequest): Evaluation {
  const own: typeof current = (current = { id, result: { state: "running" } });
  const channel = `${CHANNEL}:${id}`;
  const hear = (event: Event) => {
    own.result = { ...(JSON.parse((event as CustomEvent<string>).detail) as Evaluation), apart: isShutOut() };
  };
  performance.addEventListener(channel, hear, { once: true });
  if (!isIsolated || isShutOut()) run(channel, source, literal);
  else runAsPageScript(document, `(${run})(${JSON.stringify(channel)}, ${JSON.stringify(source)}, ${literal})`);
  return own.result;
}

export function evaluated({ id }: { id: string }): Evaluation {
  return id === current.id ? current.result : { state: "lost" };
}

/** This is also sent to the page's world as text, so it uses nothing from outside itself. */
function run(channel: string, source: string, literal: EvaluateRequest["literal"]): void {
  const send = (state: Evaluation["state"], text: string) =>
    performance.dispatchEvent(new CustomEvent(channel, { detail: JSON.stringify({ state, text }) }));
  const fail = (error: unknown) => send("thrown", String(error));
  const succeed = (value: unknown) => {
    if (value === undefined) return send("unserializable", "undefined");
    if (typeof value === "bigint") return send("unserializable", `${value}n`);
    if (Object.is(value, -0)) return send("unserializable", "-0");
    if (typeof value === "number" && !isFinite(value)) return send("unserializable", String(value));
    try {
      return send("value", JSON.stringify(value) ?? "{}");
    } catch (error) {
      return send("notData", String(error));
    }
  };
  // Only eval keeps the script's variables for the next one. Compiling first tells whether it can run, and runs nothing.
  let script = () => (0, eval)(source) as unknown;
  try {
    new Function(source);
  } catch (refusal) {
    if (!literal) return void send("refused", String(refusal));
    script = literal;
  }
  try {
    const value = script() as PromiseLike<unknown> | null;
    if (typeof value?.then === "function") value.then(succeed, fail);
    else succeed(value);
  } catch (error) {
    fail(error);
  }
}
