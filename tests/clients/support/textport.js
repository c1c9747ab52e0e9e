// The program under test, which TP names.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

export const EMAIL = "owner@example.com";
export const PASSWORD = "a long enough password";

/** @param {string} name */
export function setting(name) {
  return process.env[name] || assert.fail(`${name} is not set`);
}

const scratch = mkdtempSync(join(tmpdir(), "textport-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function temporaryFolder() {
  return mkdtempSync(join(scratch, "folder-"));
}

/**
 * Runs `tp serve` on a free port until the test or file ends.
 * @param {{flags?: string[], account?: boolean, addUser?: boolean, env?: Record<string, string>}} options
 */
export async function serve({ flags = [], account = true, addUser = account, env = {} } = {}) {
  const options = { env: { TP_DATA: temporaryFolder(), TP_LOG: "trace", ...env }, input: PASSWORD };
  if (addUser) execFileSync(setting("TP"), ["admin", "add-user", EMAIL], { ...options, stdio: "pipe" });
  const server = spawn(setting("TP"), ["serve", "--listen", "127.0.0.1:0", ...flags], options);
  const exit = once(server, "exit");
  after(async () => {
    server.kill("SIGTERM");
    assert.deepEqual(await exit, [0, null]);
  });
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const awaited = account ? /https?:\S+\/api\/mcp/ : /http:\S+\/first-account\/\S+/;
  let listening = "";
  for await (const line of createInterface(server.stdout)) {
    listening ||= /listening on (\S+)\./.exec(line)?.[1] ?? "";
    const [printed] = awaited.exec(line) ?? [];
    if (!printed) continue;
    const { origin } = new URL(printed);
    return { origin, endpoint: `${origin}/api/mcp`, printed, listening, log: () => log };
  }
  assert.fail(`the server did not start: ${log}`);
}
