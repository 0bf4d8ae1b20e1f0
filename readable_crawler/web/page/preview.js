// The article, in a frame where no script runs. It has passed the server's sanitizer too, and the page's CSP holds there.
import { articleHeader, commentSection, inertContent, isAbsolute } from "./article.js";
import { byId } from "./dom.js";

const frame = byId("preview");

/** The frame's document, once it has loaded. */
export const previewReady = new Promise((resolve) => {
  const check = () => {
    const inner = frame.contentDocument;
    if (inner?.readyState === "complete" && inner.URL !== "about:blank") resolve(inner);
  };
  frame.addEventListener("load", check);
  check();
}).then((inner) => {
  const fit = () => (frame.style.height = `${inner.body.offsetHeight}px`);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(inner.body);
  return inner;
});

/** Shows the article, and gives the addresses of the pictures that cannot be loaded. */
export async function showArticle(record, savedPictures) {
  const inner = await previewReady;
  const content = inertContent(record.content_html);
  const lost = [];
  for (const img of content.querySelectorAll("img[src]")) {
    const url = img.getAttribute("src");
    if (Object.hasOwn(savedPictures, url)) img.src = savedPictures[url];
    else if (!isAbsolute(url)) {
      lost.push(url);
      img.alt ||= url;
      img.removeAttribute("src");
    }
  }
  inner.documentElement.lang = record.metadata.language ?? "";
  inner.body.dir = "auto";
  inner.body.replaceChildren(articleHeader(record), content, ...commentSection(record, inertContent));
  return lost;
}

/** The article as it is shown: with its headline, byline and captions. */
export const shownText = () => `${frame.contentDocument.body.innerText.trim()}\n`;
