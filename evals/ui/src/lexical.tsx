import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";
import { editorPage, label } from "./shared/editor";

const editor = createEditor({ namespace: "notes", onError: reportError });
const root = editorPage("Lexical", () => editor.read(() => $getRoot().getTextContent()));
root.contentEditable = "true";
label(root);
editor.setRootElement(root);
registerRichText(editor);
editor.update(() => $getRoot().append($createParagraphNode().append($createTextNode("First draft"))));
