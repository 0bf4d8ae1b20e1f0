// Send the form to the server, and show what comes back.
import { announce, byId } from "./dom.js";
import { onFileDrop } from "./drop.js";
import { buildOptions, chosenOptions, invalidOption } from "./options.js";
import { hideResult, showResult } from "./result.js";
import { loadSample, markExtracted, source, takeFile } from "./source.js";

const optionsReady = buildOptions(() => latest && extract({ reveal: false }));
let latest = null; // the last request's AbortController

async function extract({ reveal = true } = {}) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  byId("result").ariaBusy = "true";
  byId("error").hidden = true;
  announce("Extracting…");
  try {
    await optionsReady;
    const request = await requestBody();
    const record = await post(request, signal);
    await showResult(record, trySelector);
    markExtracted(request);
    announce(`Extracted ${record.title ?? "the page"}: ${record.word_count} words.`);
    if (reveal) revealResult();
  } catch (error) {
    if (signal.aborted) return;
    hideResult();
    showError(error.message);
  }
  if (!signal.aborted) byId("result").ariaBusy = "false";
}

async function requestBody() {
  const invalid = invalidOption();
  if (invalid) throw new Error(invalid);
  const page = await source();
  const { options, dynamic_options } = chosenOptions();
  return "html" in page || "html_base64" in page ? { ...page, options } : { ...page, options, dynamic_options };
}

async function post(request, signal) {
  const token = byId("token").value.trim();
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch("extract", { method: "POST", headers, body: JSON.stringify(request), signal }).catch(() => {
    throw new Error("The server does not answer. Is readable-crawler serve still running?");
  });
  const answer = await response.json();
  if (response.status === 401) {
    byId("token-field").hidden = false;
    byId("token").focus();
    throw new Error(token ? "That token is wrong." : "This server needs its token.");
  }
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function showError(message) {
  announce("");
  Object.assign(byId("error"), { textContent: message, hidden: false }).scrollIntoView({ block: "nearest" });
}

/** On a narrow screen the result is below the form; on a wide one the last article may have been scrolled. */
function revealResult() {
  const { top } = byId("result").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("result").scrollIntoView();
}

function trySelector(selector) {
  byId("content_selector").value = selector;
  byId("tab-article").click();
  byId("tab-article").focus();
  extract();
}

function extractFile(file) {
  takeFile(file);
  extract();
}

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  extract();
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    extract();
  }
});
byId("sample").addEventListener("click", () => loadSample().then(extract, (error) => showError(error.message)));
byId("pick").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => target.files.length && extractFile(target.files[0]));
onFileDrop(extractFile);
