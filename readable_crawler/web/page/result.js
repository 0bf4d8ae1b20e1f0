// A record on the screen, on the clipboard and in a file.
import { announce, byId, element, notice } from "./dom.js";
import { showArticle } from "./preview.js";
import { setUpTabs } from "./tabs.js";
import { leftOut, VIEWS } from "./views.js";
import { counted, warningsOf } from "./wording.js";

const MOST_NAME_CHARACTERS = 60;
const CONFIRMATION_MS = 1500;
let record = null;
let panel = null;
let trySelector = null;

export async function showResult({ saved_pictures: savedPictures, ...extracted }, onSelector) {
  [record, trySelector] = [extracted, onSelector];
  const lost = await showArticle(record, savedPictures ?? {});
  const warnings = warningsOf(record);
  if (lost.some((url) => url.includes("_files/"))) {
    warnings.push("This page's pictures were saved in a folder beside it, which a web page cannot open.");
  } else if (lost.length) {
    warnings.push("Some pictures have only a relative address. Give the page's URL to see them.");
  }
  byId("warnings").replaceChildren(...warnings.map(notice));
  byId("facts").replaceChildren(...facts());
  Object.assign(byId("removed-count"), { textContent: record.debug && leftOut(record.debug).length, hidden: !record.debug });
  [byId("empty").hidden, byId("output").hidden] = [true, false];
  showPanel();
}

function facts() {
  return [
    counted(record.word_count, "word"),
    counted(record.images.length, "picture"),
    counted(record.pages.length || 1, "page"),
    [record.quality_score.toFixed(2), "quality"],
    [Math.ceil(record.parse_time_ms).toLocaleString("en"), "ms"],
  ].map(([figure, unit]) => element("li", {}, element("b", {}, figure), ` ${unit}`));
}

/** Only the open tab is filled, since a long article is slow to lay out six times. */
function showPanel() {
  const view = VIEWS[panel.dataset.view];
  const text = view.text(record);
  byId("copy").textContent = `Copy ${view.kind}`;
  byId("copy").disabled = byId("download").disabled = text === null;
  if (panel.dataset.view === "article") return;
  if (text === null) panel.replaceChildren(notice(`Turn on “${view.needs}” under Options to see this.`));
  else panel.replaceChildren(...(view.show?.(record, trySelector) ?? [element("pre", {}, text)]));
}

async function copy() {
  const view = VIEWS[panel.dataset.view];
  const text = view.text(record);
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  const outcome = copied || copyByCommand(text) ? "Copied" : "Not copied";
  announce((byId("copy").textContent = outcome));
  setTimeout(() => (byId("copy").textContent = `Copy ${VIEWS[panel.dataset.view].kind}`), CONFIRMATION_MS);
}

/** Over plain HTTP from another machine, a page has no `navigator.clipboard`. */
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

function download() {
  const view = VIEWS[panel.dataset.view];
  const words = record.title?.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["article"];
  const name = [...words.join("-")].slice(0, MOST_NAME_CHARACTERS).join("");
  // Without a label, a browser would guess the encoding of the saved HTML.
  const label = panel.dataset.view === "markup" ? '<meta charset="utf-8">\n' : "";
  const href = URL.createObjectURL(new Blob([label, view.text(record)], { type: "application/octet-stream" }));
  element("a", { href, download: name + view.suffix }).click();
  URL.revokeObjectURL(href);
}

setUpTabs((selected) => {
  panel = selected;
  if (!record) return;
  showPanel();
  if (byId("result").getBoundingClientRect().top < 0) byId("result").scrollIntoView();
});
byId("copy").addEventListener("click", copy);
byId("download").addEventListener("click", download);
