// Which page is meant: the URL, pasted HTML, a file or the sample. Choosing one never erases another.
import { Problem, request } from "./api.js";
import { byId } from "./dom.js";

const [url, html] = [byId("url"), byId("html")];
const choice = byId("form").elements.source;
const URL_HINTS = { url: "Fetched, with all of the article's pages", sample: "Not used for the sample" };
let file = null;
let hasSample = false;
let changes = { html: 0, file: 0 }; // counts each new page of that kind

/** Without a scheme, a site is taken to have https, and a server on this machine not. */
export const address = () =>
  url.value
    .trim()
    .replace(/^(?=(localhost|127(\.\d+){3})(:\d+)?(\/|$))/, "http://")
    .replace(/^(?=[\w-]+(\.[\w-]+)+(:\d+)?(\/|$))/, "https://");

/** Tells this page from the last. The pages of one site count as one, since a selector suits them all. */
export function pageIdentity() {
  return `${choice.value} ${choice.value === "url" ? address().split("/")[2] : changes[choice.value]}`;
}

export const isFetched = () => choice.value === "url";
export const isSample = () => choice.value === "sample";

/** The request's fields for the page itself. */
export async function source() {
  if (choice.value === "file") return { html_base64: await inBase64(file), saved_pictures: true };
  if (choice.value === "html") return { html: html.value };
  if (choice.value === "sample") return { html: await sample() };
  if (address()) return {};
  url.focus();
  throw new Problem("Give a URL, paste some HTML or choose a file.");
}

/** Returns a function that undoes this, for a file that turns out to be no page. */
export function takeFile(chosen) {
  const before = [file, changes, choice.value];
  [file, changes] = [chosen, { ...changes, file: changes.file + 1 }];
  byId("file").value = ""; // so that the same file can be chosen again
  choose("file");
  return () => {
    [file, changes] = before;
    choose(before[2]);
  };
}

export function takeSample() {
  hasSample = true;
  choose("sample");
}

function choose(kind) {
  const offered = { url: true, html: Boolean(html.value.trim()), file: Boolean(file), sample: hasSample };
  choice.value = offered[kind] ? kind : "url";
  for (const radio of choice) radio.parentElement.hidden = !offered[radio.value];
  byId("sources").hidden = !(offered.html || offered.file || offered.sample);
  byId("file-name").textContent = file?.name ?? "";
  byId("clear").hidden = !offered.html;
  byId("url-hint").textContent = URL_HINTS[choice.value] ?? "Optional: where the page came from";
  byId("form").dispatchEvent(new Event("pagechange"));
}

async function sample() {
  const response = await request("static/sample.html");
  return (await response.text()).replaceAll('src="', `src="${new URL(".", response.url)}`);
}

/** The file's own bytes: the server reads them in the encoding that they declare. */
function inBase64(chosen) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Problem(`${chosen.name} cannot be read. Choose the file again.`));
    reader.readAsDataURL(chosen);
  });
}

html.addEventListener("beforeinput", () => {
  const replacesAll = html.selectionEnd - html.selectionStart === html.value.length;
  if (replacesAll) changes = { ...changes, html: changes.html + 1 };
});
html.addEventListener("input", () => choose("html"));
url.addEventListener("input", () => choose(choice.value === "sample" ? "url" : choice.value));
byId("sources").addEventListener("change", () => choose(choice.value));
byId("clear").addEventListener("click", () => {
  html.value = "";
  choose(choice.value);
  html.focus();
});
choose("html");
