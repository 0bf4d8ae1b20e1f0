// The newest articles, or the results of a search.
import { factLine } from "./article.js";
import { element, notice } from "./dom.js";
import { askArchive, viewLink } from "./reader-links.js";
import { counted } from "./wording.js";

export async function listView(parameters, signal) {
  const { articles, has_more, page_size, problems } = await askArchive("articles", parameters, signal);
  const words = parameters.get("q")?.trim();
  const title = words ? `Results for ${words}` : "Newest articles";
  const skip = Number(parameters.get("skip"));
  const page = (text, first) => viewLink({ ...Object.fromEntries(parameters), skip: first }, text);
  const nothing = parameters.size ? "No article matches." : "This archive has no articles yet.";
  return {
    title: articles.length ? title : nothing,
    nodes: [
      element("h1", { className: "unseen" }, title),
      ...problems.map((problem) => notice(`Some articles are left out: ${problem}`)),
      articles.length
        ? element("ol", { className: "card entries" }, ...articles.map(entry))
        : element("p", { className: "card nothing" }, nothing),
      element(
        "nav",
        { className: "pager", ariaLabel: "More articles" },
        skip && page("Previous", Math.max(0, skip - page_size)),
        has_more && page("Next", skip + page_size),
      ),
    ],
  };
}

function entry({ id, url, title, site, author, published, first_seen, language, excerpt, snippet, revision, state }) {
  const passage = snippet?.map(([text, isMatch]) => (isMatch ? element("mark", {}, text) : text)) ?? [excerpt];
  const history = revision > 1 && counted(revision, "revision").join(" ");
  return element(
    "li",
    { dir: "auto", lang: language ?? "" },
    element("h2", {}, viewLink({ article: id }, title ?? url)),
    factLine(site, (published ?? first_seen).slice(0, 10), author, history, state === "gone" && goneBadge()),
    element("p", {}, ...passage),
  );
}

const goneBadge = () => element("span", { className: "badge trouble" }, "gone");
