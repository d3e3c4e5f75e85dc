import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { preferences } from "./preferences";

export const HOW_TO_INSTALL = "Run `make raycast` in the abrowse folder to install the current one";

/** The helper's full path. Raycast gives extensions no useful PATH. */
export function locateHelper(): string {
  const preferred =
    preferences()
      .executablePath?.trim()
      .replace(/^~(?=\/)/, homedir()) ?? "";
  if (isAbsolute(preferred)) {
    if (isExecutable(preferred)) return preferred;
    throw new Error(
      `There is no executable at ${preferred}. Correct "Agent Browser Executable" in the extension's preferences, or clear it.`,
    );
  }
  // Earlier versions of the extension stored the bare name of another program here.
  const name = preferred === "" || preferred === "agent-browser" ? "abrowse" : preferred;
  const folders = installFolders();
  const found = folders.map((folder) => join(folder, name)).find(isExecutable);
  if (found) return found;
  throw new Error(
    `${name} was not found in ${folders.join(", ")}. ${HOW_TO_INSTALL}, or put its full path into "Agent Browser Executable" in the extension's preferences.`,
  );
}

/** The folder of `make raycast` comes first, so that a forgotten copy elsewhere cannot hide it. */
function installFolders(): string[] {
  const goBin = process.env.GOBIN || join(process.env.GOPATH || join(homedir(), "go"), "bin");
  return [join(homedir(), ".local/bin"), "/opt/homebrew/bin", "/usr/local/bin", goBin];
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
