// This tool runs in the page's own world, where React's objects are.

import { inspect, suspense, tree } from "./react/inspect";
import { start, stop } from "./react/renders";
import { serve } from "./serve";

serve("react", { inspect, start, stop, suspense, tree });
