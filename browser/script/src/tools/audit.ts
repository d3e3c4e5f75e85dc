// An accessibility audit by axe-core. Go visits each frame, so that no message passes through the page.

import axe from "axe-core";
import { HIDDEN_VALUE } from "../aria/secrets";
import { selectorOf } from "../dom/selector";
import { isFrame } from "../dom/tree";
import { Fault } from "../fault";
import { CHANNEL } from "../watch/probe";
import { serve } from "./serve";

/** Mirrors browser.auditRequest. */
interface Request {
  tags: string[];
  /** The ref of the part to audit. */
  scope?: string;
  /** For a frame: the part that its parent asks for. */
  context?: axe.FrameContextObject;
  /** For the top document: the results of its frames, depth first. */
  parts?: axe.PartialResults;
}

const MAX_NODES = 10;

function engine(): { element(ref: string): Element } {
  return Reflect.get(globalThis, CHANNEL);
}

function optionsOf({ tags }: Request): axe.RunOptions {
  const known = new Set(axe.getRules().flatMap((rule) => rule.tags));
  if (tags.some((tag) => !known.has(tag))) {
    throw new Fault("tag", [...known].filter((tag) => /^(wcag\d+a+|best|cat\.|section508$|exp)/.test(tag)).join(", "));
  }
  return {
    runOnly: tags.length ? { type: "tag", values: tags } : undefined,
    // Naming each element that passes is a third of the work.
    resultTypes: ["violations", "incomplete"],
    // Style sheets would be fetched again, for rules that are off by default.
    preload: { assets: ["media"], timeout: 1000 },
  };
}

function contextOf({ scope, context }: Request): axe.ElementContext {
  if (!scope) return context ?? document;
  // axe tells frames from shadow roots: a list for each document, of the steps through its roots.
  const documents: string[][] = [[]];
  let root: ParentNode | null | undefined = document;
  for (const step of selectorOf(engine().element(scope)).split(" >>> ")) {
    documents.at(-1)?.push(step);
    const el: Element | null | undefined = root?.querySelector(step);
    if (el && isFrame(el)) documents.push([]);
    root = el && (isFrame(el) ? el.contentDocument : el.shadowRoot);
  }
  const path = documents.filter((steps) => steps.length).map((steps) => (steps.length > 1 ? steps : steps.join()));
  return { include: [path as axe.FramesSelector] };
}

/** The selector as the engine takes it. */
function joined(selector: axe.CrossTreeSelector): string {
  return [selector].flat().join(" >>> ");
}

/** React keeps a field's value attribute up to date, a password's too. */
function withoutValues(text: string): string {
  return text
    .replace(/\bvalue([$^*]?)="(\\.|[^"])+"?/g, `value$1="${HIDDEN_VALUE}"`)
    .replace(/(<textarea[^>]*>)[^<]+/g, "$1");
}

function findings(results: axe.Result[]) {
  return results.map(({ id, impact, help, helpUrl, tags, nodes }) => ({
    ...{ id, impact, help, helpUrl, tags, nodeCount: nodes.length },
    nodes: nodes.slice(0, MAX_NODES).map(({ target, html, failureSummary }) => ({
      path: target.map(joined),
      target: target.map((step) => (Array.isArray(step) ? step.map(withoutValues) : withoutValues(step))),
      html: withoutValues(html),
      failureSummary,
    })),
  }));
}

serve("audit", {
  frames: (request: Request) =>
    axe.utils
      .getFrameContexts(contextOf(request), optionsOf(request))
      .map(({ frameSelector, frameContext }) => ({ selector: joined(frameSelector), context: frameContext })),

  part: (request: Request) => axe.runPartial(contextOf(request), optionsOf(request)),

  async report(request: Request) {
    const [context, options] = [contextOf(request), optionsOf(request)];
    const { violations, incomplete, passes, inapplicable } = request.parts?.length
      ? await axe.finishRun([await axe.runPartial(context, options), ...request.parts], options)
      : await axe.run(context, options);
    return {
      axeVersion: axe.version,
      violations: findings(violations),
      incomplete: findings(incomplete),
      counts: {
        violations: violations.length,
        incomplete: incomplete.length,
        passes: passes.length,
        inapplicable: inapplicable.length,
      },
    };
  },
});
