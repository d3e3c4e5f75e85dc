// Roles as Chromium's accessibility tree gives them. "" stands for an element that says nothing of its own.

import { internalsOf } from "../watch/probe-client";

const words = (text: string) => new Set(text.split(" "));

/** Controls that take their name from their content. */
export const PRESSABLE = words(
  "button link tab checkbox radio switch menuitem menuitemcheckbox menuitemradio option treeitem",
);
export const FIELDS = words("textbox searchbox combobox spinbutton slider listbox");
export const CELLS = words("cell gridcell columnheader rowheader");
/** Parts of a page that get a ref, so that a snapshot or a scroll can be scoped to them. */
export const SCOPES = words(
  "main navigation complementary search form region dialog alertdialog table grid treegrid tabpanel iframe canvas video audio",
);
/** Roles that are worth a line only when they have a name. */
export const NAMED_ONLY = words("list group region form figure img toolbar document application");
const OTHER = words(
  "heading row listitem article banner contentinfo alert status log timer tooltip menu menubar tablist tree radiogroup " +
    "progressbar meter feed blockquote math",
);
const SILENT = words(
  "generic none presentation paragraph rowgroup caption code emphasis strong term definition separator note time " +
    "deletion insertion subscript superscript mark scrollbar marquee",
);
const SYNONYMS = new Map([
  ["image", "img"],
  ["doc-noteref", "link"],
  ["doc-backlink", "link"],
  ["doc-biblioref", "link"],
  ["doc-glossref", "link"],
]);

const TAG_ROLES = new Map(
  Object.entries({
    button: "button summary",
    textbox: "textarea",
    heading: "h1 h2 h3 h4 h5 h6",
    list: "ul ol menu",
    listitem: "li",
    table: "table",
    row: "tr",
    cell: "td",
    columnheader: "th",
    main: "main",
    navigation: "nav",
    complementary: "aside",
    search: "search",
    form: "form",
    region: "section",
    article: "article",
    dialog: "dialog",
    group: "fieldset optgroup",
    figure: "figure",
    blockquote: "blockquote",
    img: "img svg",
    option: "option",
    progressbar: "progress",
    meter: "meter",
    status: "output",
    iframe: "iframe frame",
    canvas: "canvas",
    video: "video",
    audio: "audio",
  }).flatMap(([role, tags]) => tags.split(" ").map((tag) => [tag, role] as const)),
);

const INPUT_ROLES = new Map(
  Object.entries({
    button: "button submit reset image file",
    checkbox: "checkbox",
    radio: "radio",
    slider: "range",
    spinbutton: "number",
    searchbox: "search",
  }).flatMap(([role, types]) => types.split(" ").map((type) => [type, role] as const)),
);

/** Matches what can be a control, short of looking at styles. */
export const CONTROL_SELECTOR =
  "a[href],button,input,select,textarea,summary,[onclick],[contenteditable]," +
  [...PRESSABLE, ...FIELDS].map((role) => `[role=${role}]`).join();

export function isControl(role: string): boolean {
  return PRESSABLE.has(role) || FIELDS.has(role);
}

export function isEditor(el: Element): boolean {
  if (el.localName === "body") return (el as HTMLElement).isContentEditable;
  return el.hasAttribute("contenteditable") && (el as HTMLElement).isContentEditable;
}

export function roleOf(el: Element, tag = el.localName): string {
  const stated = el.getAttribute("role") ?? (tag.includes("-") ? internalsOf(el)?.role : null);
  const native = nativeRole(el, tag);
  if (!stated || native === "iframe") return native;
  for (const word of stated.toLowerCase().split(/\s+/)) {
    const role = SYNONYMS.get(word) ?? word;
    if (isControl(role) || CELLS.has(role) || SCOPES.has(role) || NAMED_ONLY.has(role) || OTHER.has(role)) return role;
    // ARIA: what can take focus cannot be made presentational.
    if (SILENT.has(role)) return isControl(native) ? native : "";
  }
  return native;
}

function nativeRole(el: Element, tag: string): string {
  switch (tag) {
    case "a":
    case "area":
      return el.hasAttribute("href") || el.hasAttribute("xlink:href") ? "link" : "";
    case "input": {
      const role = INPUT_ROLES.get((el as HTMLInputElement).type) ?? "textbox";
      return (el as HTMLInputElement).list && role !== "slider" ? "combobox" : role;
    }
    case "select":
      return (el as HTMLSelectElement).multiple || (el as HTMLSelectElement).size > 1 ? "listbox" : "combobox";
    case "header":
    case "footer":
      if (el.closest("article,aside,main,nav,section")) return "";
      return tag === "header" ? "banner" : "contentinfo";
    default:
      return TAG_ROLES.get(tag) ?? (isEditor(el) ? "textbox" : "");
  }
}
