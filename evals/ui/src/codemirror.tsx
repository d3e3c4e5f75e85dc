import { javascript } from "@codemirror/lang-javascript";
import { basicSetup, EditorView } from "codemirror";
import { editorAttributes, editorPage } from "./shared/editor";

const view: EditorView = new EditorView({
  parent: editorPage("CodeMirror", () => view.state.doc.toString()),
  doc: "const first = 1;\nconst second = 2;",
  extensions: [basicSetup, javascript(), EditorView.contentAttributes.of(editorAttributes)],
});
