// The entry point of what a bare tab needs in the page's own world. Go makes it the body of a function (see script.go).

import { installReporter } from "./bare/reporter";
import { installProbe } from "./watch/probe";

declare const __WINDOW__: Window & typeof globalThis;
declare const __WITH_PROBE__: boolean;

if (__WITH_PROBE__) installProbe(__WINDOW__, true);
installReporter(__WINDOW__);
