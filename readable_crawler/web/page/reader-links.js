// Links to the reader's views, and the server's routes behind them.
import { ask } from "./api.js";
import { element } from "./dom.js";

const queryOf = (parameters) => `?${new URLSearchParams(parameters)}`;

export const viewUrl = queryOf;
export const viewLink = (parameters, ...children) => element("a", { href: viewUrl(parameters) }, ...children);
export const askArchive = (route, parameters, signal) => ask(`archive/${route}${queryOf(parameters)}`, { signal });

/** A link to another site, or plain text if `url` is no web address. */
export function webLink(url, text = url) {
  return /^https?:\/\//i.test(url) ? element("a", { href: url, target: "_blank", rel: "noreferrer" }, text) : text;
}

export const shortTime = (stamp) => `${stamp.slice(0, 10)} ${stamp.slice(11, 16)} UTC`;
