import { Action, Tool } from "@raycast/api";
import { preferenceFlags } from "./preferences";
import { runHelper } from "./run";

/** Raycast's sessions have a daemon of their own, so that macOS charges its permissions to Raycast. */
export const NAMESPACE = "raycast";

type ToolName = "open-browser" | "inspect-page" | "interact-with-page" | "type-with-keyboard" | "close-browser";

type Description = {
  confirm: boolean;
  permissionLevel: "interactive" | "consequential";
  steps: string[];
  session: string;
  browser: string;
  profile: string;
};

type CallOptions = { overrides?: Partial<Preferences>; timeoutMs?: number };

function toolArgs(name: ToolName, overrides?: Partial<Preferences>): string[] {
  return ["tool", name, `--namespace=${NAMESPACE}`, ...preferenceFlags(overrides)];
}

/** Runs a tool and returns the text for the model. */
export async function callTool(name: ToolName, input: object, options: CallOptions = {}): Promise<string> {
  const args = toolArgs(name, options.overrides);
  return (await runHelper<{ text: string }>(args, { input, timeoutMs: options.timeoutMs })).text;
}

/**
 * Asks the helper what the tool would do, which the helper then holds it to.
 * What cannot be described throws, so that it never runs unconfirmed.
 */
export async function confirmTool(name: ToolName, input: object): ReturnType<Tool.Confirmation<object>> {
  const described = await runHelper<Description>([...toolArgs(name), "--describe"], { input });
  if (!described.confirm) return undefined;
  const { steps } = described;
  const numbered = steps.length > 1 ? steps.map((value, index) => ({ name: `Step ${index + 1}`, value })) : [];
  return {
    style: described.permissionLevel === "consequential" ? Action.Style.Destructive : Action.Style.Regular,
    message: steps.length > 1 ? `Take these ${steps.length} steps?` : steps[0],
    info: [
      ...numbered,
      { name: "Session", value: described.session },
      { name: "Browser", value: described.browser },
      { name: "Profile", value: described.profile || "None" },
    ],
  };
}
