// The article, in a frame where no script runs. It has passed the server's sanitizer too, and the page's CSP holds there.
import { byId, element } from "./dom.js";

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

/** Shows the article, and gives the number of pictures that have no address to be loaded from. */
export async function showArticle({ title, metadata, content_html }) {
  const inner = await previewReady;
  const template = inner.createElement("template"); // nothing in it loads
  template.innerHTML = content_html;
  for (const link of template.content.querySelectorAll('a[href]:not([href^="#"])')) {
    if (isAbsolute(link.getAttribute("href"))) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else link.removeAttribute("href");
  }
  const lost = [...template.content.querySelectorAll("img[src]")].filter((img) => !isAbsolute(img.getAttribute("src")));
  for (const img of lost) {
    img.alt ||= img.getAttribute("src");
    img.removeAttribute("src");
  }
  const byline = [metadata.author, metadata.site_name, metadata.published?.slice(0, 10)].filter(Boolean).join(" · ");
  inner.documentElement.lang = metadata.language ?? "";
  inner.body.dir = "auto";
  inner.body.replaceChildren(
    element("header", {}, title && element("h1", {}, title), byline && element("p", {}, byline)),
    template.content,
  );
  return lost.length;
}

const isAbsolute = (url) => /^([a-z]+:|\/\/)/i.test(url);
