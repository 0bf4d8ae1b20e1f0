// The tester: send the form to the server, and show what comes back.
import { ask, messageOf, Problem, setToken, token } from "./api.js";
import { announce, byId } from "./dom.js";
import { onFileDrop } from "./drop.js";
import { buildOptions, chosenOptions, invalidOption } from "./options.js";
import { PageField } from "./page-field.js";
import { showResult } from "./result.js";
import { address, isFetched, isSample, pageIdentity, source, takeFile, takeSample } from "./source.js";

const NO_PAGE = ["not_html", "no_content", "too_large"];
let latest = null; // the last request's AbortController
const urlField = new PageField(byId("url"), extract, isFetched);
const selectorField = buildOptions(() => latest && extract({ reveal: false })).then(
  () => new PageField(byId("content_selector"), extract),
);

/** Gives the error's code, if there is one. The last result stays until there is a new one. */
async function extract({ reveal = true } = {}) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  byId("result").ariaBusy = "true";
  byId("error").hidden = true;
  announce("Extracting…");
  try {
    const [selector, page] = [await selectorField, pageIdentity()];
    const body = await requestBody(selector);
    setToken(byId("token").value);
    const record = await ask("extract", { body, signal });
    await showResult(record, trySelector);
    if (body.url) urlField.markUsed(page);
    if (body.options.content_selector) selector.markUsed(page);
    announce(`Extracted ${record.title ?? "the page"}: ${record.word_count} words.`);
    if (reveal) revealResult();
  } catch (error) {
    if (signal.aborted) return;
    showError(error);
    return error.code;
  } finally {
    if (!signal.aborted) byId("result").ariaBusy = "false";
  }
}

async function requestBody(selector) {
  const invalid = invalidOption();
  if (invalid) throw new Problem(invalid);
  const { options, dynamic_options } = chosenOptions();
  if (!selector.applies) delete options.content_selector;
  const url = (urlField.applies && !isSample() && address()) || undefined;
  return { ...(await source()), url, options, ...(isFetched() && { dynamic_options }) };
}

function showError(error) {
  announce("");
  Object.assign(byId("error"), { textContent: messageOf(error), hidden: false }).scrollIntoView({ block: "nearest" });
  if (error.code === "unauthorized") {
    byId("token-field").hidden = false;
    byId("token").focus();
  }
}

/** On a narrow screen the result is below the form; on a wide one the last article may have been scrolled. */
function revealResult() {
  const { top } = byId("result").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("result").scrollIntoView();
}

async function trySelector(selector) {
  byId("content_selector").value = selector;
  (await selectorField).adopt();
  byId("tab-article").click();
  byId("tab-article").focus();
  extract();
}

async function extractFile(file) {
  const undo = takeFile(file);
  if (NO_PAGE.includes(await extract())) undo();
}

byId("token").value = token();
byId("to-reader").hidden = !location.pathname.endsWith("/tester");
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
byId("sample").addEventListener("click", () => {
  takeSample();
  extract();
});
byId("pick").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => target.files.length && extractFile(target.files[0]));
onFileDrop(extractFile);
