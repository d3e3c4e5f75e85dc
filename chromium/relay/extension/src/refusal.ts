/** A command's failure, as CDP writes it. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code = -32000,
  ) {
    super(message);
  }
}

/** The code for what no extension may do; see codeBeyondExtension in Go. */
const BEYOND_EXTENSION = -32050;
const UNKNOWN_METHOD = -32601;

// These two are the browser's own words, by which the driver knows that a tab has gone.
export const noTarget = () => new Refusal("No target with given id found");
export const noSession = () => new Refusal("Session with given id not found.");
export const beyondExtension = () => new Refusal("Not allowed to an extension", BEYOND_EXTENSION);

/** chrome.debugger gives a CDP error as JSON in a message, and its own as prose. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const text = error instanceof Error ? error.message : String(error);
  if (/^No (tab|target) with/.test(text)) return noTarget();
  if (/^(Debugger is not attached|Detached while)/.test(text)) return noSession();
  if (!text.startsWith("{")) return new Refusal(text);
  const { code, message } = JSON.parse(text) as { code: number; message: string };
  const barred = code === UNKNOWN_METHOD || /^Not allowed|browser-level commands/.test(message);
  return barred ? beyondExtension() : new Refusal(message, code);
}
