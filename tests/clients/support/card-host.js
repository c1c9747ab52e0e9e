// Runs in the browser: a chat that shows a card through the official host bridge.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** What the test lends to the page. */
const chat = /** @type {any} */ (window);

/** @param {{html: string, policy: string, result: any}} card */
chat.showCard = async ({ html, policy, result }) => {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox.add("allow-scripts");
  frame.style.cssText = "width: 36rem; height: 0; border: 0; color-scheme: dark";
  const capabilities = { serverTools: {}, openLinks: {}, message: { text: {} } };
  const bridge = new AppBridge(null, { name: "Test chat", version: "1" }, capabilities, {
    hostContext: { theme: "dark" },
  });
  bridge.oncalltool = (params) => chat.callTool(params);
  bridge.onopenlink = ({ url }) => chat.record(url);
  bridge.onmessage = ({ content }) => chat.record(JSON.stringify(content));
  bridge.onsizechange = ({ height }) => frame.style.setProperty("height", `${height}px`);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  };
  const card = /** @type {Window} */ (frame.contentWindow);
  await bridge.connect(new PostMessageTransport(card, card));
  frame.srcdoc = html.replace("<meta", `<meta http-equiv="Content-Security-Policy" content="${policy}"><meta`);
};
