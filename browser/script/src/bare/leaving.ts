// Sees a navigation begin. A driver over CDP reports that; here the old document just goes on answering.

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  downloadRequest: string | null;
}

/** The latest sign of a navigation. The page may cancel it after we have heard it. */
let sign: { address: string; event?: Event } | null = null;
let traversed = false;

export function followNavigations(): void {
  const { navigation } = window as { navigation?: EventTarget };
  const on = (target: EventTarget | undefined, type: string, listener: (event: never) => unknown) =>
    target?.addEventListener(type, listener as EventListener, true);

  on(window, "click", (event: MouseEvent) => {
    const link = event.composedPath().find((node) => (node as Element).matches?.("a[href]")) as HTMLAnchorElement;
    const staysHere = link?.hash !== "" || link.href.endsWith("#");
    const isSamePage = staysHere && String(link?.href).split("#")[0] === location.href.split("#")[0];
    // A button or a label inside the link takes the click for itself.
    const isOwn = !(event.composedPath()[0] as Element).closest?.("a :is(button,input,label,summary)");
    if (link && isOwn && !isSamePage && /^(_self|_top|)$/.test(link.target))
      sign = { address: link.hasAttribute("download") ? "download:" : link.href, event };
  });
  on(window, "submit", (event: SubmitEvent) => {
    const setting = (name: string) =>
      event.submitter?.getAttribute(`form${name}`) ?? (event.target as Element).getAttribute(name) ?? "";
    const address = new URL(setting("action"), document.baseURI);
    if (event.isTrusted && !address.hash && !/dialog/i.test(setting("method")) && !setting("target"))
      sign = { address: address.href, event };
  });
  on(navigation, "navigate", (event: NavigateEvent) => {
    const { url, sameDocument } = event.destination;
    sign = sameDocument ? null : { address: event.downloadRequest === null ? url : "download:", event };
  });
  on(window, "beforeunload", () => (sign = sign && !sign.event?.defaultPrevented ? sign : { address: "" }));
  on(navigation, "navigatesuccess", () => (sign = null));
  on(navigation, "navigateerror", () => (sign = null));
  on(window, "popstate", () => ((sign = null), (traversed = true)));
  on(window, "pageshow", (event: PageTransitionEvent) => event.persisted && ((sign = null), (traversed = true)));
}

export function forgetNavigation(): void {
  sign = null;
}

/** The address that is on its way, "" if it is unknown, and null if none is. */
export function awaitedAddress(): string | null {
  return sign && !sign.event?.defaultPrevented && /^(https?:|$)/.test(sign.address) ? sign.address : null;
}

/** False if the history can be seen to have no such page. */
export function traverse(delta: number): boolean {
  if (delta && history.length < 2) return false;
  traversed = false;
  sign = delta ? null : { address: location.href };
  if (delta) history.go(delta);
  else location.reload();
  return true;
}

export function hasTraversed(): boolean {
  return traversed || awaitedAddress() !== null;
}
