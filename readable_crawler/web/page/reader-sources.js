// Each source's health, and for one source, the pages that it dropped or failed on.
import { factLine } from "./article.js";
import { element, notice } from "./dom.js";
import { askArchive, shortTime, viewLink, webLink } from "./reader-links.js";
import { counted, missMeaning } from "./wording.js";

export async function sourcesView(parameters, signal) {
  const name = parameters.get("source");
  const { sources, last_run, problems } = await askArchive("sources", {}, signal);
  const shown = sources.filter(({ source }) => !name || source === name);
  const groups = name ? (await askArchive("missed", { source: name }, signal)).groups : [];
  const nothing = name ? "The archive has no such source." : "No run has ended yet.";
  return {
    title: name ?? "Sources",
    nodes: [
      element("h1", {}, name ? "Source" : "Sources"),
      last_run && element("p", { className: "toolbar" }, `The last run ended ${shortTime(last_run.finished)}.`),
      ...problems.map(notice),
      shown.length
        ? element("ul", { className: "card entries" }, ...shown.map((source) => entry(source, !name)))
        : element("p", { className: "card nothing" }, nothing),
      name && shown.length && !groups.length && element("p", { className: "card nothing" }, "Nothing was dropped."),
      ...groups.map(missedPages),
    ],
  };
}

function entry({ source, status, reason, articles, last_new, last_run, dropped, failed }, isLinked) {
  const tally = (label, counts) => {
    const parts = Object.entries(counts).map(([why, count]) => `${count.toLocaleString("en")} ${why}`);
    return parts.length && element("p", {}, `${label} in its last run: ${parts.join(", ")}`);
  };
  return element(
    "li",
    {},
    element("h2", {}, isLinked ? viewLink({ view: "sources", source }, source) : source),
    factLine(
      element("span", { className: status === "ok" ? "badge" : "badge trouble" }, status),
      counted(articles, "article").join(" "),
      last_new && `last new ${shortTime(last_new)}`,
      last_run && `last run ${shortTime(last_run)}`,
    ),
    reason && element("p", { className: "notice failure" }, reason),
    tally("Dropped", dropped),
    tally("Failed", failed),
  );
}

function missedPages({ outcome, reason, count, urls }) {
  return element(
    "section",
    { className: "card missed" },
    element("h2", {}, `${counted(count, "page").join(" ")} ${outcome}: ${reason}`),
    missMeaning(reason) && element("p", { className: "hint" }, missMeaning(reason)),
    element("ul", {}, ...urls.map((url) => element("li", {}, webLink(url)))),
    urls.length < count && element("p", { className: "hint" }, `These are ${urls.length} of them.`),
  );
}
