// What the codes in a record mean.

export const WARNINGS = {
  paywall: "The text is a teaser, cut by a paywall.",
  needs_rendering: "The content is built by script, and no browser ran it.",
  page_failed: "One of the article's pages could not be fetched.",
  selector_missed: "The selector matched nothing, so the content was detected as usual.",
  site_extractor_failed: "A site extractor failed, so the content was detected as usual.",
};

// A removal's reason begins with one of these, or explains itself.
export const REASONS = {
  low_score: "Unlikely to be the article's text",
  outside_content: "Away from the article",
  repeated: "Says again what is kept",
  partial_selector: "A clutter word in its class or id",
  exact_selector: "Named as clutter",
  hidden: "The page hides it",
  byline: "Kept as metadata instead",
  title: "Kept as the title instead",
};
