// Which page is meant: a file, pasted HTML, or else the URL.
import { byId } from "./dom.js";

const [url, html] = [byId("url"), byId("html")];
let file = null;
// Once used, a fetched URL and the sample give way to what comes next, instead of being mixed up with it.
let fetchedUrl = null;
let sample = null;

/** The request's fields for the page. */
export async function source() {
  const address = url.value.trim().replace(/^(?=[\w-]+(\.[\w-]+)+(:\d+)?(\/|$))/, "https://");
  const base = address ? { url: address } : {};
  if (file) return { ...base, html_base64: await inBase64(file) };
  if (html.value.trim()) return { ...base, html: html.value };
  if (address) return base;
  url.focus();
  throw new Error("Give a URL, paste some HTML or choose a file.");
}

export function markExtracted(request) {
  fetchedUrl = "html" in request || "html_base64" in request ? null : url.value;
}

export function takeFile(chosen) {
  setPage("", chosen);
}

export async function loadSample() {
  const response = await fetch("static/sample.html");
  const text = await response.text();
  url.value = "";
  byId("content_selector").value = "";
  setPage(text.replaceAll('src="', `src="${new URL(".", response.url)}`), null);
  html.setSelectionRange(0, 0);
  sample = html.value;
}

function setPage(text, chosen) {
  html.value = text;
  file = chosen;
  byId("file").value = ""; // so that the same file can be chosen again
  pageChanged();
}

function pageChanged() {
  const given = Boolean(file || html.value.trim());
  if (given && url.value === fetchedUrl) url.value = "";
  html.hidden = Boolean(file);
  byId("file-name").hidden = !file;
  byId("file-name").textContent = file ? `${file.name} (${Math.ceil(file.size / 1000).toLocaleString("en")} kB)` : "";
  byId("clear").hidden = !given;
  byId("url-hint").textContent = given
    ? "Optional: where the HTML below came from"
    : "Fetched, with all of the article's pages";
}

/** The file's own bytes: the server reads them in the encoding that they declare. */
function inBase64(chosen) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${chosen.name} cannot be read. Choose the file again.`));
    reader.readAsDataURL(chosen);
  });
}

html.addEventListener("input", pageChanged);
url.addEventListener("input", () => html.value === sample && setPage("", null));
byId("clear").addEventListener("click", () => {
  setPage("", null);
  html.focus();
});
pageChanged();
