import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import { editorAttributes, editorPage } from "./shared/editor";

const editor: Editor = new Editor({
  element: editorPage("Tiptap", () => editor.getHTML()),
  extensions: [StarterKit],
  content: "<p>First draft</p><p>Second paragraph</p>",
  editorProps: { attributes: editorAttributes },
});
