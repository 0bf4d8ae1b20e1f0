// Runs before a page's own scripts, and lets us ask how far the page has come and what it shows.
(() => {
  const TIMER_HORIZON_MS = 4000; // later timers are for slide shows and adverts, not for the content
  const PROSE_RUN = 40, ENOUGH_PROSE = 300, HEADLINE = 20, ENOUGH_HEADLINES = 5;
  const NOT_SHOWN = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE"]);

  const now = Date.now, born = now(), setTimer = window.setTimeout.bind(window);
  let lastTimerDue = 0;
  window.setTimeout = (callback, delay, ...rest) => {
    const due = now() + (Number(delay) || 0);
    if (due - born <= TIMER_HORIZON_MS) lastTimerDue = Math.max(lastTimerDue, due);
    return setTimer(callback, delay, ...rest);
  };

  function hasContent(root) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    let prose = 0, headlines = 0;
    for (let text; (text = texts.nextNode()); ) {
      const length = text.data.trim().length;
      if (length < HEADLINE || NOT_SHOWN.has(text.parentElement.tagName)) continue;
      if (text.parentElement.closest("a")) headlines += 1;
      else if (length >= PROSE_RUN) prose += length;
      if (prose >= ENOUGH_PROSE || headlines >= ENOUGH_HEADLINES) return true;
    }
    return false;
  }

  function matches(selector) {
    if (!/^[/(]/.test(selector)) return document.querySelector(selector) !== null;
    return document.evaluate(selector, document, null, XPathResult.BOOLEAN_TYPE, null).booleanValue;
  }

  function progress(selector) {
    const root = document.body;
    let found = false;
    try {
      found = !selector || matches(selector);
    } catch {
      found = null;
    }
    let pictures = 0;
    for (const image of document.images) pictures += image.src.length + (image.srcset || "").length;
    return {
      parsed: document.readyState !== "loading",
      timers: lastTimerDue > now(),
      content: Boolean(root) && hasContent(root),
      found,
      shape: [born, document.getElementsByTagName("*").length, root?.textContent.length, pictures].join(),
    };
  }

  // Goes only as far as the page reached at first, since some pages grow for ever.
  async function scroll(milliseconds) {
    const STEP_MS = 80, end = now() + milliseconds;
    const pause = () => new Promise((resume) => requestAnimationFrame(() => setTimer(resume, STEP_MS)));
    const height = document.documentElement.scrollHeight;
    let moved = false;
    for (let top = innerHeight; top < height && now() < end; top += innerHeight) {
      window.scrollTo({ top, behavior: "instant" });
      moved = true;
      await pause();
    }
    // What is still waiting may stand in a pane that scrolls by itself.
    for (const image of [...document.images]) {
      const waiting = !image.getAttribute("src") || image.src.startsWith("data:") || image.dataset.src;
      if (!waiting || now() > end || image.getBoundingClientRect().top <= innerHeight) continue;
      image.scrollIntoView({ behavior: "instant" });
      moved = true;
      await pause();
    }
    return moved;
  }

  // `outerHTML` leaves out what web components show, so each open shadow tree is copied into its host's place.
  function asShown(node, inert) {
    const copy = inert.importNode(node, false);
    const assigned = node.assignedNodes?.() ?? [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) {
      if (child.nodeName !== "NOSCRIPT") copy.appendChild(asShown(child, inert)); // its markup would turn into text
    }
    return copy;
  }

  // The markup leaves here as UTF-8, but a query must be sent in the page's own encoding, which `href` applies.
  function encodeQueries() {
    for (const link of document.querySelectorAll("a[href], link[rel~=next], link[rel~=prev]")) {
      if (/\?[^#]*[^\x00-\x7f]/.test(link.getAttribute("href"))) link.setAttribute("href", link.href);
    }
  }

  function markup(limit) {
    if (document.characterSet !== "UTF-8") encodeQueries();
    let root = document.documentElement;
    if (Array.prototype.some.call(root.querySelectorAll("*"), (element) => element.shadowRoot)) {
      root = asShown(root, document.implementation.createHTMLDocument(""));
    }
    const html = root.outerHTML;
    return html.length > limit ? null : html;
  }

  Object.defineProperty(window, "__readable", { value: { progress, scroll, markup } });
})();
