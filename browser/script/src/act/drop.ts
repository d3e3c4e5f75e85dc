// The browser's own drag and drop says whether a drop was taken. A drag by pointer events cannot.

import { liveDocuments } from "../watch/mutations";

let state: "" | "dragged" | "dropped" = "";

const noteDrag = () => (state = "dragged");
const noteDrop = () => (state = "dropped");

export function watchDrop(): null {
  state = "";
  for (const doc of liveDocuments()) {
    doc.addEventListener("dragstart", noteDrag, true);
    doc.addEventListener("drop", noteDrop, true);
  }
  return null;
}

export function takeDrop(): typeof state {
  return state;
}
