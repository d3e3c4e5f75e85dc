import { callTool } from "../helper/tool";

type Input = {
  /** "snapshot" lists the elements with their refs; "read" gives the page's text as Markdown; "screenshot" saves an image and gives its path. */
  operation:
    | "snapshot"
    | "read"
    | "screenshot"
    | "get-text"
    | "get-html"
    | "get-value"
    | "get-attribute"
    | "get-title"
    | "get-url"
    | "get-count"
    | "get-box"
    | "get-styles"
    | "is-visible"
    | "is-enabled"
    | "is-checked"
    | "wait-for-selector"
    | "wait-for-text"
    | "wait-for-url"
    | "wait-for-load"
    | "wait-for-time"
    | "tabs"
    | "back"
    | "forward"
    | "reload"
    | "console"
    | "errors";
  /** A ref such as "@e7", or a CSS selector; it narrows a snapshot to that element. For wait-for-text the text, and for wait-for-url the address, in which * stands for any text. */
  target?: string;
  /** For get-attribute: the attribute's name, such as "href". */
  attribute?: string;
  /** For wait-for-time: how long, 1 to 10000. */
  milliseconds?: number;
  /** For snapshot: list only what can be acted on. */
  interactiveOnly?: boolean;
  /** For snapshot: search the whole page, also what a cut snapshot left out, for this text. */
  find?: string;
  /** For snapshot: continue a cut snapshot after this ref. */
  after?: string;
  /** For snapshot: add the full address of each link and image. */
  includeUrls?: boolean;
  /** The session. Leave it out for "raycast"; name another only if the user does, or to keep two tasks apart. Letters, digits, ".", "_" and "-"; at most 64. */
  session?: string;
};

export default function inspectPage(input: Input): Promise<string> {
  return callTool("inspect-page", input);
}
