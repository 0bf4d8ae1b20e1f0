// The parts of an article that the reader and the tester show alike.
import { element } from "./dom.js";

export const isAbsolute = (url) => /^([a-z]+:|\/\/)/i.test(url);

/** Parsed HTML in which nothing loads until it is put in a page. Its links open in a new tab. */
export function inertContent(html) {
  const { content } = element("template", { innerHTML: html });
  for (const link of content.querySelectorAll('a[href]:not([href^="#"])')) {
    if (isAbsolute(link.getAttribute("href"))) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else link.removeAttribute("href");
  }
  return content;
}

/** Facts in a row. Each keeps its own writing direction. */
export function factLine(...facts) {
  const parts = facts.filter(Boolean).flatMap((fact) => [" · ", element("bdi", {}, fact)]);
  return parts.length ? element("p", { className: "facts" }, ...parts.slice(1)) : null;
}

export function articleHeader({ title, metadata }) {
  const byline = factLine(metadata.author, metadata.site_name, metadata.published?.slice(0, 10));
  return element("header", {}, title && element("h1", {}, title), byline);
}

/** The readers' comments, each inside the one that it answers, as a list of no or one element. */
export function commentSection({ comments }, parse) {
  if (!comments?.length) return [];
  const section = element("section", { className: "comments" }, element("h2", { dir: "ltr", lang: "en" }, "Comments"));
  const boxes = [];
  for (const { author, published, html, parent } of comments) {
    const box = element("article", { dir: "auto" }, factLine(author, published?.slice(0, 10)), parse(html));
    (boxes[parent] ?? section).append(box);
    boxes.push(box);
  }
  return [section];
}
