// Requests to the server, with its token, and its refusals as sentences.

const TOKEN_KEY = "readable-crawler-token";
// What to say for an error's code. The server's own words follow where they tell the user something more.
const SENTENCES = {
  no_content: () => "This page has no text and no picture.",
  not_html: () => "This is not a web page. Give HTML, or a page that a browser saved.",
  too_large: (cause) => `That is too much: ${cause}.`,
  fetch_failed: (cause) => `The page could not be fetched. ${cause}`,
  no_browser: () => "This page needs a browser, and the server has none. Install Chromium, or set “Use a browser” to never.",
  internal_error: () => "Something went wrong in the server. Its log has the details.",
};

/** An error whose message is meant for the user. */
export class Problem extends Error {
  constructor(message, code = null) {
    super(message);
    this.code = code;
  }
}

export const token = () => sessionStorage.getItem(TOKEN_KEY) ?? "";
export const setToken = (value) => sessionStorage.setItem(TOKEN_KEY, value.trim());

export async function request(path, { body, signal } = {}) {
  if (/[^!-~]/.test(token())) throw new Problem("That token is wrong.", "unauthorized");
  const headers = { ...(token() && { Authorization: `Bearer ${token()}` }), ...(body && { "Content-Type": "application/json" }) };
  const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal }).catch(() => {
    throw new Problem("The server does not answer. Is readable-crawler serve still running?");
  });
  if (response.ok) return response;
  if (response.status === 401) throw new Problem(token() ? "That token is wrong." : "This server needs its token.", "unauthorized");
  const { error, code } = await response.json().catch(() => ({ error: `the server answered with status ${response.status}` }));
  throw new Problem(SENTENCES[code]?.(error) ?? error.replace(/^url /, "The URL ").replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()), code);
}

export const ask = async (path, options) => (await request(path, options)).json();

/** What to show for anything that was thrown. */
export function messageOf(error) {
  if (error instanceof Problem) return error.message;
  console.error(error);
  return "Something went wrong in this page. Reload it and try again.";
}
