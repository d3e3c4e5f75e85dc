import "quill/dist/quill.snow.css";
import Quill from "quill";
import { editorPage, label } from "./shared/editor";

const quill: Quill = new Quill(
  editorPage("Quill", () => JSON.stringify(quill.getContents().ops)),
  { theme: "snow" },
);
quill.setText("First draft\nSecond paragraph\n");
label(quill.root);
