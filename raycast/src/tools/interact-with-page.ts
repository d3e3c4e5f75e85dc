import { Tool } from "@raycast/api";
import { callTool, confirmTool } from "../helper/tool";

type PageAction =
  | "click"
  | "double-click"
  | "fill"
  | "type"
  | "press"
  | "hover"
  | "focus"
  | "select"
  | "check"
  | "uncheck"
  | "scroll"
  | "scroll-into-view"
  | "accept-dialog"
  | "dismiss-dialog"
  | "switch-tab"
  | "close-tab"
  | "claim-tab";

type Direction = "up" | "down" | "left" | "right";

type Step = {
  action: PageAction;
  target?: string;
  value?: string;
  direction?: Direction;
  pixels?: number;
};

type Input = {
  /** One action; leave it out when giving steps. "fill" replaces a field's text and "type" adds to it. "claim-tab" takes over a tab of the user's own browser. */
  action?: PageAction;
  /** A ref such as "@e7" (best), or a CSS selector. For switch-tab and close-tab a tab such as "t2". For claim-tab words of the title or address; without any it takes the tab in front. */
  target?: string;
  /** The text for fill and type, the option for select, the key for press ("Enter", "Meta+a"), or the answer for accept-dialog. */
  value?: string;
  /** For scroll. */
  direction?: Direction;
  /** For scroll: how far. */
  pixels?: number;
  /** Several actions in order, under one confirmation; each has the fields above. They stop at the first failure. */
  steps?: Step[];
  /** "consequential" if it submits, sends, posts, buys, deletes or changes an account; otherwise "interactive". */
  permissionLevel: "interactive" | "consequential";
  /** The least time to wait afterwards, 0 to 10000 ms. Rarely needed: the tool waits for the page by itself. */
  waitAfterMs?: number;
  /** The session. Leave it out for "raycast"; name another only if the user does, or to keep two tasks apart. Letters, digits, ".", "_" and "-"; at most 64. */
  session?: string;
};

/** Each step may wait for its element, and then for the page. */
const TIMEOUT_PER_STEP_MS = 45_000;

export const confirmation: Tool.Confirmation<Input> = (input) => confirmTool("interact-with-page", input);

export default function interactWithPage(input: Input): Promise<string> {
  return callTool("interact-with-page", input, { timeoutMs: TIMEOUT_PER_STEP_MS * (1 + (input.steps?.length || 1)) });
}
