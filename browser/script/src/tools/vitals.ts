/*! Contains web-vitals, Copyright Google LLC, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0 */

// The browser keeps what it has measured, so this can arrive after the load and the clicks that it reports on.

import * as vitals from "web-vitals/attribution";
import { isElement } from "../dom/tree";
import { selectorOf } from "../dom/selector";
import { serve } from "./serve";

/** Mirrors browser.Vital. */
interface Vital {
  value: number;
  rating: string;
  element?: string;
  url?: string;
  size?: number;
  parts?: { name: string; ms: number }[];
  shifts?: { startTime: number; value: number }[];
}

const latest: Record<string, Vital> = {};

function keep({ name, value, rating }: vitals.Metric, more: Partial<Vital> = {}): void {
  latest[name] = { value, rating, ...more };
}

function partsOf(times: Record<string, number>) {
  return Object.entries(times).map(([name, ms]) => ({ name, ms }));
}

const options = {
  reportAllChanges: true,
  generateTarget(node: Node | null) {
    const el = node && !isElement(node) ? node.parentElement : node;
    return el?.isConnected ? selectorOf(el) : undefined;
  },
};

vitals.onTTFB(keep, options);
vitals.onFCP(keep, options);
vitals.onLCP((metric) => {
  const { target, url, lcpEntry, ...times } = metric.attribution;
  const parts = partsOf({
    "first byte": times.timeToFirstByte,
    "load delay": times.resourceLoadDelay,
    load: times.resourceLoadDuration,
    "render delay": times.elementRenderDelay,
  });
  keep(metric, { element: target, url, size: lcpEntry?.size, parts });
}, options);
vitals.onCLS((metric) => {
  const shifts = metric.entries.map(({ startTime, value }) => ({ startTime, value }));
  keep(metric, { element: metric.attribution.largestShiftTarget, shifts });
}, options);
vitals.onINP((metric) => {
  const { interactionTarget, inputDelay, processingDuration, presentationDelay } = metric.attribution;
  const parts = partsOf({ "input delay": inputDelay, handlers: processingDuration, presentation: presentationDelay });
  keep(metric, { element: interactionTarget, parts });
}, options);

/** The library reports after a frame, an observer's callback and up to two idle periods. */
const ROUNDS = 4;

serve("vitals", {
  async read() {
    for (let round = 0; round < ROUNDS; round++) {
      await new Promise((done) => {
        requestAnimationFrame(done);
        setTimeout(done, 500);
      });
      await new Promise((done) => requestIdleCallback(done, { timeout: 1100 }));
    }
    return latest;
  },
});
