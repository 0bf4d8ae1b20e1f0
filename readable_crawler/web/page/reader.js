// The reader. The URL's query says what is shown, so every view can be bookmarked, and Back works.
import { messageOf, setToken } from "./api.js";
import { announce, byId } from "./dom.js";
import { articleView } from "./reader-article.js";
import { listView } from "./reader-list.js";
import { onSelectionChange, showSelection } from "./reader-selection.js";
import { sourcesView } from "./reader-sources.js";

const SLOW_MS = 1000;
const view = byId("view");
let loading = null; // the last view's AbortController
let shownQuery = null;

/** A view is a function from the URL's parameters to `{ title, nodes }`. */
function viewFor(parameters) {
  if (parameters.has("article")) return articleView;
  return parameters.get("view") === "sources" ? sourcesView : listView;
}

async function show({ moveFocus = false } = {}) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const parameters = new URLSearchParams((shownQuery = location.search));
  const build = viewFor(parameters);
  view.ariaBusy = "true";
  const slow = setTimeout(() => view.classList.add("slow"), SLOW_MS);
  try {
    const { title, nodes } = await build(parameters, signal);
    if (signal.aborted) return;
    document.title = `${title} · readable-crawler`;
    byId("error").hidden = byId("token-form").hidden = true;
    showFrame(build, parameters);
    view.replaceChildren(...nodes.filter(Boolean));
    announce(title);
    if (moveFocus) restorePlace();
  } catch (error) {
    if (!signal.aborted) showError(error, build, parameters);
  } finally {
    clearTimeout(slow);
    if (!signal.aborted) Object.assign(view, { ariaBusy: "false", className: "" });
  }
}

function showFrame(build, parameters) {
  byId("selection").hidden = build !== listView;
  byId("to-articles").ariaCurrent = build === listView ? "page" : null;
  byId("to-sources").ariaCurrent = build === sourcesView ? "page" : null;
  if (build === listView) showSelection(parameters);
}

function showError(error, build, parameters) {
  const needsToken = error.code === "unauthorized";
  showFrame(needsToken ? null : build, parameters);
  view.replaceChildren();
  Object.assign(byId("error"), { textContent: messageOf(error), hidden: false });
  byId("token-form").hidden = !needsToken;
  if (needsToken) byId("token").focus();
}

/** After Back, the scroll position and the link that was followed; else the top of the view. */
function restorePlace() {
  const { scroll = 0, link } = history.state ?? {};
  const followed = [...view.querySelectorAll("a")].find(({ href }) => href === link);
  (followed ?? view).focus({ preventScroll: true });
  scrollTo(0, scroll);
}

function follow(event) {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!(link && isPlain && link.origin === location.origin && link.pathname === location.pathname)) return;
  history.replaceState({ scroll: scrollY, link: link.href }, "");
  if (link.hash) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  show({ moveFocus: true });
}

history.scrollRestoration = "manual";
document.addEventListener("click", follow);
addEventListener("popstate", () => {
  if (location.search !== shownQuery) show({ moveFocus: true });
  else if (history.state) restorePlace(); // back from a footnote
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select") || byId("selection").hidden) return;
  event.preventDefault();
  byId("q").select();
});
byId("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(byId("token").value);
  show({ moveFocus: true });
});
onSelectionChange((query, { goesOn }) => {
  // One search is one step for Back, however many keys it took.
  history[goesOn ? "replaceState" : "pushState"](null, "", query ? `?${query}` : location.pathname);
  show();
});
show();
