import { execFile } from "node:child_process";
import { HOW_TO_INSTALL, locateHelper } from "./locate";

const OLDEST_HELPER = "0.1.0";
const DEFAULT_TIMEOUT_MS = 90_000;
const MAX_REPLY_BYTES = 16 * 1024 * 1024;

type Envelope<Data> = { success: true; data: Data } | { success: false; error: string; code?: string };
type RunOptions = { input?: object; timeoutMs?: number };

/** Runs the helper once and returns its reply's data. A failure's message says what to do next. */
export async function runHelper<Data>(args: string[], options: RunOptions = {}): Promise<Data> {
  const helper = locateHelper();
  const { stdout, stderr } = await execute(helper, args, options);
  const reply = parseEnvelope<Data>(stdout);
  if (reply?.success) return reply.data;
  // Only a request that was not understood can be the version's fault, so no other pays for the check.
  if (!reply?.code || reply.code === "invalid_input") await checkVersion(helper);
  throw new Error(
    reply?.error ?? `abrowse gave no answer (${stderr.trim().slice(0, 300)}). Run \`abrowse doctor\` in a terminal.`,
  );
}

function execute(helper: string, args: string[], { input, timeoutMs = DEFAULT_TIMEOUT_MS }: RunOptions) {
  return new Promise<{ stdout: string; stderr: string }>((resolve, reject) => {
    const limits = { timeout: timeoutMs, killSignal: "SIGKILL", maxBuffer: MAX_REPLY_BYTES } as const;
    const child = execFile(helper, args, limits, (error, stdout, stderr) => {
      if (error?.killed) {
        reject(
          new Error(
            `abrowse did not answer within ${timeoutMs / 1000} s. An action may have happened all the same: look at the page before repeating it. If the session is stuck, close it in Manage Sessions.`,
          ),
        );
      } else if (typeof error?.code === "string") {
        reject(new Error(`${helper} could not be run (${error.code}). ${HOW_TO_INSTALL}.`));
      } else {
        resolve({ stdout, stderr });
      }
    });
    // A helper that exits without reading breaks the pipe; its output says why.
    child.stdin?.on("error", () => undefined).end(input && JSON.stringify(input));
  });
}

function parseEnvelope<Data>(stdout: string): Envelope<Data> | undefined {
  try {
    return JSON.parse(stdout) as Envelope<Data>;
  } catch {
    return undefined;
  }
}

async function checkVersion(helper: string): Promise<void> {
  const { stdout } = await execute(helper, ["--version"], { timeoutMs: 10_000 });
  const version = /^abrowse v?(\d+\.\d+\.\d+)/.exec(stdout)?.[1];
  if (!version) {
    throw new Error(
      `${helper} is not abrowse. ${HOW_TO_INSTALL}, and clear "Agent Browser Executable" in the extension's preferences.`,
    );
  }
  if (version.localeCompare(OLDEST_HELPER, "en", { numeric: true }) < 0) {
    throw new Error(`${helper} is version ${version}; this extension needs ${OLDEST_HELPER}. ${HOW_TO_INSTALL}.`);
  }
}
