// Requests to our own server. They use XMLHttpRequest, because `fetch` cannot tell how far an upload is.

import { word } from "./dom.js";

/** Its message is for the reader. */
export class Refused extends Error {}

/**
 * @typedef {object} Options
 * @property {XMLHttpRequestBodyInit} [body] makes it a POST
 * @property {AbortSignal} [signal]
 * @property {(share: number) => void} [onUpload]
 * @typedef {{url: URL, blob: Blob, page: Document, header: (name: string) => string}} Answer
 */

/**
 * Follows redirects. A download's `page` is empty.
 * @param {string | URL} url
 * @param {Options} options
 * @returns {Promise<Answer>}
 */
export async function send(url, { body, signal, onUpload } = {}) {
  const request = new XMLHttpRequest();
  request.open(body ? "POST" : "GET", url);
  request.responseType = "blob";
  if (onUpload) request.upload.onprogress = (event) => onUpload(event.loaded / event.total);
  signal?.addEventListener("abort", () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body);
  });
  signal?.throwIfAborted();
  if (request.status === 0) throw new Refused(word("offline"));

  /** @type {Blob} */
  const blob = request.response;
  const header = (/** @type {string} */ name) => request.getResponseHeader(name) ?? "";
  const text = header("content-disposition") ? "" : await blob.text();
  signal?.throwIfAborted();
  const page = new DOMParser().parseFromString(blob.type === "text/html" ? text : "", "text/html");
  if (request.status >= 400 && !page.querySelector("#collision")) {
    const said =
      blob.type === "application/json" ? JSON.parse(text).error : page.querySelector("#message")?.textContent;
    throw new Refused(said ?? (blob.type === "text/plain" ? text : word("offline")));
  }
  const arrived = new URL(request.responseURL);
  if (arrived.pathname === "/sign-in" && !arrived.searchParams.has("done")) {
    location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
    throw new DOMException("signed out", "AbortError");
  }
  return { url: arrived, blob, page, header };
}

/** Returns a source of signals, each of which ends the request of the one before. */
export function onlyLatest() {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
