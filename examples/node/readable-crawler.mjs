// A client for `readable-crawler serve`. It needs Node 18 or later, and nothing else.
//
//   import { extract, extractFromUrl } from "./readable-crawler.mjs";
//   const article = await extractFromUrl("https://example.com/story", { markdown: true });
//
// The last argument of both functions may name a `server`, a `token` and an abort `signal`.
// The first two default to READABLE_SERVER and READABLE_TOKEN.

/** The server's refusal. `code` is its kind, such as "no_content", and `message` its cause. */
export class ReadableError extends Error {
  name = "ReadableError";

  constructor(status, { error, code, upstream_status }) {
    super(error);
    Object.assign(this, { status, code, upstreamStatus: upstream_status });
  }
}

/** The article in `html`: a string, or bytes in the encoding that they declare. `url` resolves its links. */
export function extract(html, options = {}, { url, ...connection } = {}) {
  const page = html instanceof Uint8Array ? { html_base64: Buffer.from(html).toString("base64") } : { html };
  return post({ ...page, url, options }, connection);
}

/** The article at `url`, with all its pages. `dynamicOptions` may hold `render`, `wait_for` and `timeout`. */
export function extractFromUrl(url, options = {}, { dynamicOptions, ...connection } = {}) {
  return post({ url, options, dynamic_options: dynamicOptions }, connection);
}

async function post(request, connection) {
  const {
    server = process.env.READABLE_SERVER || "http://127.0.0.1:8765",
    token = process.env.READABLE_TOKEN,
    signal,
  } = connection;
  const response = await fetch(`${server.replace(/\/$/, "")}/extract`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(request),
    signal,
  });
  if (response.ok) return response.json();
  // A proxy in between may answer with something other than JSON.
  const refusal = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw new ReadableError(response.status, refusal);
}
