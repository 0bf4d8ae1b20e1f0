// A revision's text with its changes marked, after the fields that changed.
import { element, notice } from "./dom.js";

const TAGS = { removed: "del", added: "ins" };
const marked = ([edit, text]) => (edit in TAGS && text ? element(TAGS[edit], {}, text) : text);

export function changedText({ fields, paragraphs }) {
  const rows = fields.flatMap(([name, before, after]) => [
    element("dt", {}, name.replace("_", " ")),
    element("dd", { dir: "auto" }, marked(["removed", before.join(", ")]), " ", marked(["added", after.join(", ")])),
  ]);
  const isSame = paragraphs.flat().every(([edit]) => edit === "same");
  return [
    rows.length && element("dl", { className: "changed-fields", dir: "ltr" }, ...rows),
    isSame && notice("The text is the same in both revisions."),
    ...paragraphs.map((stretches) => element("p", {}, ...stretches.map(marked))),
  ].filter(Boolean);
}
