import { noTarget } from "./refusal";

export type Page = chrome.debugger.TargetInfo & { tabId: number };

/** Lists the tabs without waking any. */
export async function pages(): Promise<Page[]> {
  return (await chrome.debugger.getTargets()).filter((target): target is Page => target.tabId !== undefined);
}

export async function pageWith(test: (page: Page) => boolean): Promise<Page> {
  const page = (await pages()).find(test);
  if (!page) throw noTarget();
  return page;
}

/** As CDP's Target.TargetInfo. */
export const infoOf = ({ id, url, title }: Page) => ({ targetId: id, type: "page", url, title });
