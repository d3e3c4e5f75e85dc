import raycast from "@raycast/eslint-config";
import { defineConfig, globalIgnores } from "eslint/config";

export default defineConfig(globalIgnores(["dist", "raycast-env.d.ts"]), raycast);
