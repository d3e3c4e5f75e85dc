import { app, element, record } from "./state";

export const editorAttributes = { role: "textbox", "aria-label": "Document", "aria-multiline": "true" };

/** Lays out a page for an editor. Saving records the editor's own model, never the DOM. */
export function editorPage(title: string, content: () => string): HTMLElement {
  app.innerHTML = `<h1>${title}</h1><button id="save">Save</button><div id="editor" style="border: 1px solid; min-height: 120px"></div>`;
  element("save").addEventListener("click", () => record("The document is saved", { content: content() }));
  return element("editor");
}

export function label(editable: HTMLElement): void {
  for (const [name, value] of Object.entries(editorAttributes)) editable.setAttribute(name, value);
}
