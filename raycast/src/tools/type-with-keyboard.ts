import { Tool } from "@raycast/api";
import { callTool, confirmTool } from "../helper/tool";

type Input = {
  /** The exact text, at most 1000 characters. */
  text: string;
  /** Leave it out: the keys are found by their labels. If that fails, give one ref for each character, in order. */
  keyRefs?: string[];
  /** Click the submit key after the text. */
  submit?: boolean;
  /** The submit key's label, if it is not "Enter". */
  submitLabel?: string;
  /** "consequential" if it submits, sends, posts, buys, deletes or changes an account; otherwise "interactive". */
  permissionLevel: "interactive" | "consequential";
  /** The least time to wait afterwards, 0 to 10000 ms. Rarely needed: the tool waits for the page by itself. */
  waitAfterMs?: number;
  /** The session. Leave it out for "raycast"; name another only if the user does, or to keep two tasks apart. Letters, digits, ".", "_" and "-"; at most 64. */
  session?: string;
};

const TIMEOUT_MS = 180_000;

export const confirmation: Tool.Confirmation<Input> = (input) => confirmTool("type-with-keyboard", input);

export default function typeWithKeyboard(input: Input): Promise<string> {
  return callTool("type-with-keyboard", input, { timeoutMs: TIMEOUT_MS });
}
