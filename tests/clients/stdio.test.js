// `tp mcp`, under both official TypeScript SDKs and the Inspector.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as second from "@modelcontextprotocol/client";
import * as secondStdio from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { Assistant, accessToken, IDENTITY } from "./support/assistant.js";
import { contract, DOT } from "./support/samples.js";
import { serve, setting, temporaryFolder } from "./support/textport.js";

/** @param {string[]} folders */
function program(...folders) {
  return { command: setting("TP"), args: ["mcp", ...folders], env: { TP_DATA: temporaryFolder() } };
}

const capabilities = { roots: {}, elicitation: { form: {} } };
const accept = async () => ({ action: /** @type {const} */ ("accept"), content: {} });

/** Each connects a client that offers `roots` and says yes when asked. */
const CLIENTS = {
  /** @param {{uri: string}[]} roots */
  async "2025-11-25"(roots) {
    const client = new Client(IDENTITY, { capabilities });
    client.setRequestHandler(ListRootsRequestSchema, async () => ({ roots }));
    client.setRequestHandler(ElicitRequestSchema, accept);
    await client.connect(new StdioClientTransport(program()));
    return client;
  },
  /** @param {{uri: string}[]} roots */
  async "2026-07-28"(roots) {
    const client = new second.Client(IDENTITY, { capabilities, versionNegotiation: { mode: "auto" } });
    client.setRequestHandler("roots/list", async () => ({ roots }));
    client.setRequestHandler("elicitation/create", accept);
    await client.connect(new secondStdio.StdioClientTransport(program()));
    assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    return client;
  },
};

for (const [revision, connect] of Object.entries(CLIENTS)) {
  test(`on ${revision}, files come and go under the client's roots and nowhere else`, async (t) => {
    const [root, outside] = [temporaryFolder(), temporaryFolder()];
    writeFileSync(join(root, "contract.docx"), contract());
    writeFileSync(join(outside, "secret.md"), "Secret");
    symlinkSync(outside, join(root, "link"));
    const client = await connect([{ uri: pathToFileURL(root).href }]);
    t.after(() => client.close());
    assert.ok((await client.listTools()).tools.every((tool) => tool.name !== "tp_request_upload"));
    const assistant = new Assistant(client);

    const { id, share_mode } = await assistant.call("tp_save_document", { path: "contract.docx", share: "link" });
    assert.equal(share_mode, "link");
    const { path } = await assistant.call("tp_convert_from_markdown", { id, to: "docx" });
    assert.equal(basename(path), "contract (2).docx");
    assert.match((await assistant.call("tp_convert_to_markdown", { path })).text, /thirty days/);
    assert.match(await assistant.refusal("tp_convert_from_markdown", { id, path }), /exists/);

    for (const folder of [outside, "link", `../${basename(outside)}`]) {
      const refusals = [
        await assistant.refusal("tp_convert_to_markdown", { path: `${folder}/secret.md` }),
        await assistant.refusal("tp_convert_from_markdown", { id, path: `${folder}/out.html` }),
      ];
      for (const refusal of refusals) assert.match(refusal, /not in the open folders/);
    }
    assert.deepEqual(readdirSync(outside), ["secret.md"]);
  });
}

test("without roots, only the folders on the command line are open", async (t) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "notes.md"), "# Notes\n\n![Dot](a%20dot.png)\n");
  writeFileSync(join(folder, "a dot.png"), DOT.split(",")[1], "base64");
  const [closed, open] = [new Client(IDENTITY), new Client(IDENTITY)];
  await closed.connect(new StdioClientTransport({ ...program(), cwd: folder }));
  await open.connect(new StdioClientTransport(program(folder)));
  t.after(() => Promise.all([closed.close(), open.close()]));

  assert.match(await new Assistant(closed).refusal("tp_save_document", { path: "notes.md" }), /tp mcp FOLDER/);
  const { id } = await new Assistant(open).call("tp_save_document", { path: "notes.md" });
  await new Assistant(open).call("tp_convert_from_markdown", { id, path: "notes.html" });
  assert.ok(readFileSync(join(folder, "notes.html"), "utf8").includes(DOT));
  assert.match(await new Assistant(open).refusal("tp_convert_from_markdown", { id, path: "notes.xls" }), /no format/);
});

test("the Inspector's strict check finds nothing in either list of tools", async () => {
  const { origin, endpoint } = await serve();
  const targets = [
    [setting("TP"), "mcp", "-e", `TP_DATA=${temporaryFolder()}`],
    [endpoint, "--transport", "http", "--header", `Authorization: Bearer ${await accessToken(origin)}`],
  ];
  for (const target of targets) {
    const inspector = join(import.meta.dirname, "node_modules/.bin/mcp-inspector");
    const options = ["--cli", ...target, "--method", "tools/list", "--strict"];
    const env = { ...process.env, HOME: temporaryFolder() };
    const { status, stdout, stderr } = spawnSync(inspector, options, { encoding: "utf8", env, timeout: 120_000 });
    assert.equal(status, 0, stderr);
    assert.doesNotMatch(stderr, /warning|error/i);
    assert.ok(JSON.parse(stdout).tools.length >= 19);
  }
});
