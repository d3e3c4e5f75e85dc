// What Go can call. Each takes one JSON argument and gives a JSON result; only `settle` ever returns a promise.

import { aim, hoverHost, throughFrame } from "./act/aim";
import { checkField, fileInput, focus, readField, readToggle, setValue } from "./act/fields";
import { takeDrop, watchDrop } from "./act/drop";
import { enterFrame } from "./act/frames";
import { takeVerdict } from "./act/guard";
import { highlight } from "./act/highlight";
import { readKeyboard } from "./act/keyboard";
import { locate } from "./act/locators";
import { scroll, scrollIntoView } from "./act/scroll";
import { findOption, pageOptions, readChooser, selectNative } from "./act/select";
import { foreignFrames, intoFrame } from "./act/selectors";
import { resolve, type Target } from "./act/targets";
import { describe } from "./aria/describe";
import { pointAt } from "./read/pointing";
import { expose, layout } from "./read/layout";
import { meetInnerFields } from "./read/inner-fields";
import * as properties from "./read/properties";
import { readable } from "./read/readable";
import { storage } from "./read/storage";
import { snapshot } from "./view/snapshot";
import { unusedFor } from "./watch/presence";
import { drift, settle } from "./watch/settle";

export const functions = {
  ...properties,
  aim,
  checkField,
  describe: ({ target }: { target: Target }) => describe(resolve(target)),
  drift,
  expose,
  enterFrame,
  fileInput,
  findOption,
  focus,
  highlight,
  foreignFrames,
  hoverHost,
  intoFrame,
  locate,
  layout,
  meetInnerFields,
  /** Every answer carries the address and the title, so asking for nothing asks for those. */
  nothing: () => null,
  pageOptions,
  pointAt,
  readable,
  readChooser,
  readField,
  readKeyboard,
  readToggle,
  scroll,
  scrollIntoView,
  selectNative,
  setValue,
  settle,
  snapshot,
  storage,
  takeDrop,
  takeVerdict,
  throughFrame,
  unusedFor,
  watchDrop,
};
