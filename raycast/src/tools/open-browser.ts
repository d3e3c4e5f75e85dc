import { Tool } from "@raycast/api";
import { callTool, confirmTool } from "../helper/tool";

type Input = {
  /** An http or https address. A bare host such as "example.com" or "localhost:3000" will do. */
  url: string;
  /** The name of a browser profile or Dia space, such as "Work". Give it only if the user names one; never a path. */
  profile?: string;
  /** The session. Leave it out for "raycast"; name another only if the user does, or to keep two tasks apart. Letters, digits, ".", "_" and "-"; at most 64. */
  session?: string;
};

export const confirmation: Tool.Confirmation<Input> = (input) => confirmTool("open-browser", input);

export default function openBrowser(input: Input): Promise<string> {
  return callTool("open-browser", input);
}
