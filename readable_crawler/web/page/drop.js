// A file can be dropped anywhere on the page.
import { byId } from "./dom.js";
import { previewReady } from "./preview.js";

export function onFileDrop(take) {
  const cover = byId("drop");
  const listen = (target, type, react) =>
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      react(event);
    });
  const showCover = () => (cover.hidden = false);

  listen(document, "dragover", showCover);
  previewReady.then((frame) => listen(frame, "dragover", showCover));
  listen(cover, "dragleave", () => (cover.hidden = true));
  listen(document, "drop", ({ dataTransfer }) => {
    cover.hidden = true;
    if (dataTransfer.files.length) take(dataTransfer.files[0]);
  });
}
