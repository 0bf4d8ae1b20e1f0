// For each tab: the text that is copied or saved, its file type, and how it is shown if not as that text.
import { element, notice } from "./dom.js";
import { shownText } from "./preview.js";
import { REASONS } from "./wording.js";

const MOST_REMOVALS_SHOWN = 1000;
const asJson = (value) => JSON.stringify(value, null, 2);
const metadataOf = ({ title, metadata }) => ({ title, ...metadata });

/** The headline and the byline are cut from the body, but kept as fields. */
export const leftOut = (debug) => debug.removals.filter(({ reason }) => !["title", "byline"].includes(reason));

export const VIEWS = {
  article: { kind: "text", suffix: ".txt", text: shownText },
  markdown: { kind: "Markdown", suffix: ".md", text: (record) => record.content_markdown, needs: "Write Markdown" },
  markup: { kind: "HTML", suffix: ".html", text: (record) => record.content_html },
  json: { kind: "JSON", suffix: ".json", text: asJson },
  metadata: {
    kind: "JSON",
    suffix: ".metadata.json",
    text: (record) => asJson(metadataOf(record)),
    show: (record) => [definitions({ ...metadataOf(record), pages: record.pages, next_page_url: record.next_page_url })],
  },
  removed: {
    kind: "JSON",
    suffix: ".removed.json",
    text: (record) => record.debug && asJson(record.debug),
    show: removals,
    needs: "Explain removals",
  },
};

function definitions(values) {
  const rows = Object.entries(values).map(([name, value]) => [element("dt", {}, name), element("dd", {}, shown(value))]);
  return element("dl", {}, ...rows.flat());
}

function shown(value) {
  if (value instanceof Node) return value;
  if (value === null || value.length === 0) return element("span", { className: "unknown" }, "none");
  if (!Array.isArray(value)) return String(value);
  return typeof value[0] === "string" ? value.join(", ") : element("pre", {}, asJson(value));
}

function removals({ debug }, trySelector) {
  const selector = (text) =>
    element("button", { className: "link selector", title: "Try this selector", onclick: () => trySelector(text) }, text);
  const row = (tag, ...cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, ...[cell].flat())));
  const left = leftOut(debug);
  const rows = left.slice(0, MOST_REMOVALS_SHOWN).map((gone) => {
    const meaning = REASONS[gone.reason.split(" ")[0]];
    const why = [element("span", { className: "reason" }, gone.reason), meaning && element("p", { className: "hint" }, meaning)];
    return row("td", why, gone.selector ? selector(gone.selector) : "Loose text among what was kept", gone.text);
  });
  const { container, site_extractor, retries } = debug;
  const head = element("thead", {}, row("th", "Why", "Where (press to try it)", "What"));
  return [
    definitions({ container: container && selector(container), site_extractor, retries }),
    rows.length ? element("table", {}, head, element("tbody", {}, ...rows)) : notice("Nothing was removed."),
    rows.length < left.length && notice(`These are the first ${rows.length}. The download has them all.`),
  ].filter(Boolean);
}
