// The entry point for a driver that can run a script in the page's world before the page's own.

import { installProbe } from "./watch/probe";

installProbe(window, true);
