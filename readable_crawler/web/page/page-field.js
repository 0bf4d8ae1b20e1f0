// A field that describes one page, such as its URL or a selector. It keeps its text, but does not apply to the next page.
import { byId, element } from "./dom.js";
import { pageIdentity } from "./source.js";

export class PageField {
  #input;
  #note;
  #isExempt;
  #usedFor = null;

  /** While `isExempt()`, the field applies whatever it was used for. */
  constructor(input, onApply, isExempt = () => false) {
    [this.#input, this.#isExempt] = [input, isExempt];
    const apply = element("button", { type: "button", className: "link" }, "Use it here too");
    this.#note = element("p", { className: "hint", hidden: true }, "Not used: it was for an earlier page. ", apply);
    input.parentElement.append(this.#note);
    apply.addEventListener("click", () => {
      this.adopt();
      onApply();
    });
    input.addEventListener("input", () => this.adopt());
    byId("form").addEventListener("pagechange", () => this.#show());
  }

  get applies() {
    return this.#isExempt() || !this.#input.value.trim() || [null, pageIdentity()].includes(this.#usedFor);
  }

  /** The text is new, or is meant for this page after all. */
  adopt() {
    this.#usedFor = null;
    this.#show();
  }

  /** Call this when `page` has been extracted with the field applied. */
  markUsed(page) {
    this.#usedFor = page;
    this.#show();
  }

  #show() {
    this.#note.hidden = this.applies;
    this.#input.classList.toggle("set-aside", !this.applies);
  }
}
