// A reverse proxy on loopback. Its address is known before the server starts, as a public one is.

import http from "node:http";
import https from "node:https";
import { listen } from "./loopback.js";

/**
 * Requests go to the `nodes` in turn, which the caller fills in.
 * @param {https.ServerOptions} [tls]
 */
export async function proxy(tls) {
  /** @type {string[]} */
  const nodes = [];
  let turn = 0;
  /** @type {http.RequestListener} */
  const forward = (request, response) => {
    const headers = { ...request.headers, "x-forwarded-for": request.socket.remoteAddress };
    const options = { method: request.method, path: request.url, headers, agent: false };
    const onward = http.request(`http://${nodes[turn++ % nodes.length]}`, options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  };
  const port = await listen(tls ? https.createServer(tls, forward) : http.createServer(forward));
  return { origin: `${tls ? "https" : "http"}://127.0.0.1:${port}`, nodes };
}
