// A real SMTP server on loopback, which insists on TLS and a password.

import assert from "node:assert/strict";
import { EventEmitter, on, once } from "node:events";
import { buffer } from "node:stream/consumers";
import { after } from "node:test";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { certificate } from "./loopback.js";

export const SMTP_PASSWORD = "p@ss/word#1";

/** `env` lets `tp serve` send through it, and `next` waits for a mail. */
export async function mailServer() {
  const { tls, file } = certificate();
  const events = new EventEmitter();
  const arrivals = on(events, "mail");
  const server = new SMTPServer({
    ...tls,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) =>
      password === SMTP_PASSWORD ? done(null, { user: username }) : done(new Error("Wrong password")),
    onData: async (stream, { envelope }, done) => {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      events.emit("mail", { ...(await PostalMime.parse(await buffer(stream))), recipients });
      done();
    },
  });
  // A client that does not trust the certificate hangs up, which the test sees for itself.
  server.on("error", () => {});
  const socket = server.listen(0, "127.0.0.1");
  await once(socket, "listening");
  after(() => server.close());
  const { port } = /** @type {import("node:net").AddressInfo} */ (socket.address());
  const env = {
    TP_SMTP_URL: `smtp://docs:${encodeURIComponent(SMTP_PASSWORD)}@127.0.0.1:${port}?tls=required`,
    TP_MAIL_FROM: "docs@example.com",
    SSL_CERT_FILE: file,
  };
  async function next() {
    /** @type {import("postal-mime").Email & {recipients: string[]}} */
    const mail = (await arrivals.next()).value[0];
    return { ...mail, link: /^http\S+$/m.exec(mail.text ?? "")?.[0] ?? assert.fail(`no link in ${mail.text}`) };
  }
  return { env, next };
}
