import { Tool } from "@raycast/api";
import { callTool, confirmTool } from "../helper/tool";

type Input = {
  /** The session to close. Leave it out for "raycast". */
  session?: string;
};

export const confirmation: Tool.Confirmation<Input> = (input) => confirmTool("close-browser", input);

export default function closeBrowser(input: Input): Promise<string> {
  return callTool("close-browser", input);
}
