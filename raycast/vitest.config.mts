import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // @raycast/api has no runtime outside Raycast.
    alias: { "@raycast/api": fileURLToPath(new URL("test/support/raycast.tsx", import.meta.url)) },
    server: { deps: { inline: ["@raycast/utils"] } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    onConsoleLog: (line) => !line.includes("react-test-renderer is deprecated"),
    fileParallelism: false,
  },
});
