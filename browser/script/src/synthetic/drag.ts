// HTML drag and drop, which a browser starts only for a real mouse.

import { closest, windowOf } from "../dom/tree";

export interface Drag {
  source: Element;
  dataTransfer: DataTransfer;
  over: Element | null;
  /** Whether the element under the pointer would take a drop. */
  accepted: boolean;
}

function send(el: Element, type: string, { dataTransfer }: Drag, init: MouseEventInit): boolean {
  return el.dispatchEvent(new (windowOf(el).DragEvent)(type, { ...init, dataTransfer }));
}

export function startDrag(pressed: Element, init: MouseEventInit): Drag | null {
  const source = closest(pressed, (el) => (el as HTMLElement).draggable);
  const drag = source && { source, dataTransfer: new DataTransfer(), over: null, accepted: false };
  return drag && send(drag.source, "dragstart", drag, init) ? drag : null;
}

export function dragOver(drag: Drag, el: Element, init: MouseEventInit): void {
  send(drag.source, "drag", drag, init);
  if (el !== drag.over) {
    send(el, "dragenter", drag, { ...init, relatedTarget: drag.over });
    if (drag.over) send(drag.over, "dragleave", drag, { ...init, relatedTarget: el });
    drag.over = el;
  }
  drag.accepted = !send(el, "dragover", drag, init);
}

export function drop(drag: Drag, init: MouseEventInit): void {
  if (drag.over) send(drag.over, drag.accepted ? "drop" : "dragleave", drag, init);
  send(drag.source, "dragend", drag, init);
}
