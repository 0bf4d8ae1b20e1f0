// One article: its text or its changes, its comments and its revisions.
import { articleHeader, commentSection, inertContent } from "./article.js";
import { element, notice } from "./dom.js";
import { changedText } from "./reader-changes.js";
import { askArchive, shortTime, viewLink, viewUrl, webLink } from "./reader-links.js";
import { placePicture } from "./reader-pictures.js";
import { counted, warningsOf } from "./wording.js";

export async function articleView(parameters, signal) {
  const wanted = { name: parameters.get("article"), ...(parameters.has("revision") && { revision: parameters.get("revision") }) };
  const { record, revisions, pictures, links } = await askArchive("article", wanted, signal);
  const since = parameters.get("changes_since");
  const changes = since && (await askArchive("changes", { name: record.id, old: since, new: record.revision }, signal));
  const parse = (html) => archivedContent(html, pictures, links);
  const body = changes ? changedText(changes) : [parse(record.content_html), ...commentSection(record, parse)];
  const text = element("article", { className: "article", dir: "auto", lang: record.metadata.language ?? "" });
  text.append(articleHeader(record), ...body);
  const notices = [
    record.state === "gone" && "This article is gone from its site. This is the archive's copy.",
    record.revision < revisions.length && `This is revision ${record.revision} of ${revisions.length}.`,
    ...warningsOf(record),
  ];
  return {
    title: record.title ?? record.url,
    nodes: [
      toolbar(record, revisions, since),
      ...notices.filter(Boolean).map(notice),
      element("div", { className: "card sheet" }, text),
      revisions.length > 1 && history(record, revisions),
    ],
  };
}

/** Pictures come from the archive, and links to archived pages stay in the reader. */
function archivedContent(html, pictures, links) {
  const content = inertContent(html);
  for (const link of content.querySelectorAll("a[href]")) {
    const url = link.getAttribute("href");
    if (Object.hasOwn(links, url)) Object.assign(link, { href: viewUrl({ article: links[url] }), target: "" });
  }
  for (const img of content.querySelectorAll("img[src]")) placePicture(img, pictures);
  return content;
}

function toolbar({ id, url, revision, fetched_at, metadata }, revisions, since) {
  const toggle = since
    ? viewLink({ article: id, revision }, `Hide the changes since revision ${since}`)
    : revision > 1 && viewLink({ article: id, revision, changes_since: revision - 1 }, "Show what changed");
  const tags = (metadata.tags ?? []).map((tag) => Object.assign(viewLink({ tag }, tag), { className: "badge" }));
  return element(
    "div",
    { className: "toolbar" },
    webLink(url, "Original page"),
    element("span", {}, `Fetched ${shortTime(fetched_at)}`),
    revisions.length > 1 && element("a", { href: "#revisions" }, counted(revisions.length, "revision").join(" ")),
    toggle,
    ...tags,
  );
}

function history({ id, revision: shown }, revisions) {
  const rows = revisions.toReversed().map(({ number, fetched_at }) =>
    element(
      "li",
      {},
      Object.assign(viewLink({ article: id, revision: number }, `Revision ${number}`), { ariaCurrent: number === shown ? "page" : null }),
      element("span", {}, shortTime(fetched_at)),
      number > 1 && viewLink({ article: id, revision: number, changes_since: number - 1 }, `Changes from ${number - 1}`),
    ),
  );
  return element("section", { id: "revisions", className: "card" }, element("h2", {}, "Revisions"), element("ul", {}, ...rows));
}
