// What the codes in a record mean.

const WARNINGS = {
  paywall: "The text is a teaser, cut by a paywall.",
  needs_rendering: "The content is built by script, and no browser ran it.",
  page_failed: "One of the article's pages could not be fetched.",
  image_failed: "A picture could not be downloaded.",
  site_extractor_failed: "A site extractor failed, so the content was detected as usual.",
};

/** A sentence for each thing that is wrong with a record. */
export function warningsOf({ warnings, complete, debug }) {
  const missed = debug?.missed?.length ? debug.missed : ["the content selector, or one in a site rule"];
  const sentences = warnings.flatMap((code) =>
    code === "selector_missed"
      ? missed.map((what) => `A selector matched nothing (${what}), so that part was detected as usual.`)
      : (WARNINGS[code] ?? code),
  );
  return complete ? sentences : [...sentences, "The article is incomplete."];
}

/** A figure and its unit. */
export const counted = (count, thing) => [count.toLocaleString("en"), count === 1 ? thing : `${thing}s`];

// A removal's reason begins with one of these, or explains itself.
export const REASONS = {
  low_score: "Unlikely to be the article's text",
  outside_content: "Away from the article",
  repeated: "Says again what is kept",
  partial_selector: "A clutter word in its class or id",
  exact_selector: "Named as clutter",
  hidden: "The page hides it",
};

const MISSES = {
  index: "A list of other pages. Its links were followed.",
  search: "Search results.",
  error: "An error page.",
  login: "A login form.",
  consent: "A cookie wall.",
  challenge: "A check for bots.",
  empty: "No text and no picture.",
  needs_rendering: "Built by script, and no browser ran it.",
  duplicate: "The same article as one that is stored.",
  not_html: "Not a web page, such as a PDF.",
  too_old: "Published before the crawl's since date.",
  filtered: "Left out by the crawl's allow or deny pattern.",
  robots_txt: "Forbidden by the site's robots.txt.",
  off_site: "Led to another site.",
  timeout: "The site did not answer in time.",
};

/** Why a page was dropped or failed, if its reason needs explaining. */
export const missMeaning = (reason) => MISSES[reason] ?? (reason.startsWith("http_") && `The site answered with status ${reason.slice(5)}.`);
