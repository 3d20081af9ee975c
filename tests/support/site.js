// Serves dist/ from a sub-path, with no special headers, as a plain static host would.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../../dist", import.meta.url));
const SUB_PATH = "/some/where/";
/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serveSite() {
  const site = {
    address: "",
    /** @type {{ method?: string, url?: string }[]} */
    requests: [],
    /** A test can replace this, to serve another release or a faulty file. @type {(name: string) => Promise<Buffer | string>} */
    read: (name) => readFile(join(DIST, name)),
    /** A test can set this, to answer in the host's place. @type {((response: import("node:http").ServerResponse, url: string) => boolean) | null} */
    intercept: null,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer(async ({ method, url = "" }, response) => {
    site.requests.push({ method, url });
    if (site.intercept?.(response, url)) return;
    const name = url.slice(SUB_PATH.length) || "index.html";
    const body = url.startsWith(SUB_PATH) && (await site.read(name).catch(() => false));
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "Not found");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  site.address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${SUB_PATH}`;
  return site;
}
