// What both cards share: the conversation with the chat that shows them. A card's own script follows this one.

/** @typedef {{isError?: boolean, content?: {text?: string}[], structuredContent?: Record<string, any>}} ToolResult */

// biome-ignore lint/correctness/noUnusedVariables: the script that follows uses it
const host = {
  canCallTools: false,
  lastId: 0,
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  waiting: new Map(),

  /** @param {object} message */
  send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  },

  /**
   * @param {string} method
   * @param {object} params
   */
  request(method, params) {
    const answer = Promise.withResolvers();
    this.waiting.set(++this.lastId, answer);
    this.send({ id: this.lastId, method, params });
    return answer.promise;
  },

  /**
   * @param {string} name
   * @param {object} args
   */
  async callTool(name, args) {
    return this.unpack(await this.request("tools/call", { name, arguments: args }));
  },

  /** @param {ToolResult} result */
  unpack(result) {
    if (result.isError || !result.structuredContent) throw new Error(result.content?.[0]?.text ?? "That failed.");
    return result.structuredContent;
  },

  /** @param {string} url */
  open(url) {
    return this.request("ui/open-link", { url });
  },

  /** @param {{theme?: string}} [context] */
  follow(context) {
    if (context?.theme) document.documentElement.style.colorScheme = context.theme;
  },

  /** @param {(answer: Record<string, any>) => void} show */
  async connect(show) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data?.jsonrpc !== "2.0") return;
      if (data.method === "ui/notifications/tool-result") view.attempt(() => show(this.unpack(data.params)));
      else if (data.method === "ui/notifications/host-context-changed") this.follow(data.params);
      else if (data.method && "id" in data) this.send({ id: data.id, result: {} });
      else if (data.error) this.waiting.get(data.id)?.reject(new Error(data.error.message));
      else this.waiting.get(data.id)?.resolve(data.result);
    });
    const appInfo = { name: "Textport", version: "1" };
    const about = await this.request("ui/initialize", { protocolVersion: "2026-01-26", appInfo, appCapabilities: {} });
    this.canCallTools = Boolean(about.hostCapabilities?.serverTools);
    this.follow(about.hostContext);
    this.send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      this.send({ method: "ui/notifications/size-changed", params: { width: innerWidth, height } });
    }).observe(document.body);
  },
};

const view = {
  /** @param {string} id */
  part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  },

  /** @param {string} text */
  say(text, className = "") {
    Object.assign(this.part("status"), { textContent: text, className });
  },

  /** @param {() => unknown} action */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.say(error instanceof Error ? error.message : String(error), "error");
    }
  },

  /**
   * @param {string} label
   * @param {() => unknown} action
   */
  addButton(label, action) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
    button.addEventListener("click", async () => {
      button.disabled = true;
      await this.attempt(action);
      button.disabled = false;
    });
    this.part("actions").append(button);
  },
};
