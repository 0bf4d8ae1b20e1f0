// An article's pictures. One that was not downloaded is loaded from its site only when the reader asks.
import { request, token } from "./api.js";
import { element } from "./dom.js";

/** `img` must not be in the page yet. `paths` has each downloaded picture's path in the archive, by URL. */
export function placePicture(img, paths) {
  const url = img.getAttribute("src");
  if (url.startsWith("data:")) return;
  img.removeAttribute("src");
  if (Object.hasOwn(paths, url)) loadArchived(img, `archive/${paths[url]}`);
  else if (/^https?:/i.test(url) && URL.canParse(url)) img.replaceWith(offer(img, url));
}

async function loadArchived(img, path) {
  if (!token()) return Object.assign(img, { loading: "lazy", src: path });
  // An image element cannot send the token. A data URL, unlike a blob's, does not share this page's origin.
  const picture = await request(path).then((response) => response.blob(), () => null);
  const reader = Object.assign(new FileReader(), { onload: () => (img.src = reader.result) });
  if (picture) reader.readAsDataURL(picture);
}

function offer(img, url) {
  const label = element("span", { className: "hint", dir: "ltr" }, `Not downloaded. Load it from ${new URL(url).host}`);
  const button = element("button", { type: "button", className: "picture" }, img.alt, label);
  button.addEventListener("click", (event) => {
    event.preventDefault(); // it may stand in a link
    event.stopPropagation();
    button.replaceWith(Object.assign(img, { referrerPolicy: "no-referrer", src: url, tabIndex: -1 }));
    img.focus();
  });
  return button;
}
