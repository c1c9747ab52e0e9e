## The panel

doctor = Connection doctor
doctor-intro = Walks the path that an assistant takes to this address, and names the fix for what it finds.
doctor-check = Check the connection
doctor-fix = Fix:
doctor-verdict = { $name ->
    [passed] Passed
    [warning] Warning
   *[failed] Failed
}

attempt-last = Your last attempt
attempt-none = No assistant has reached your Connect page in the past day.
attempt = { $stage ->
    [shown] The Connect page was shown, but Connect was not pressed.
    [cancelled] Cancel was pressed on the Connect page.
    [approved] Connect was pressed, but the assistant did not collect its token. Either the browser did not get back to it, or something blocks its call to this server.
    [exchange-refused] The assistant came for its token and was refused: too late, or with details that differ from its request. Remove the connector in the assistant and add it again.
    [tokens-issued] The assistant has its token, but no call with it has arrived. If that stays so, a proxy may be dropping the Authorization header.
   *[used] Connected. The assistant's calls arrive.
}

approach-last = An assistant that nobody has signed in to yet
approach = { $step ->
    [challenged] It reached the connector and was asked to sign in, but did not read how. It may lack OAuth, or a proxy blocks /.well-known/.
    [discovered] It read how to sign in, but no browser came.
    [registered] It registered, but no browser came. Look for a sign-in link or button in the assistant.
    [refused] Its request was refused, and it was told why. Remove the connector in the assistant and add it again.
   *[sent-to-sign-in] Its browser reached the sign-in page, but nobody signed in.
}

## The steps

doctor-step-address = Address
doctor-step-port = Port
doctor-step-tls = TLS
doctor-step-proxy = Proxy headers
doctor-step-challenge = The 401
doctor-step-discovery = Discovery
doctor-step-icons = Icons

doctor-public = { $detail } is a public address.
doctor-malformed = That is not an http or https address without a user name.
doctor-malformed-fix = Write it like https://docs.example.com/api/mcp.
doctor-wrong-path = The connector is not at { $detail }.
doctor-wrong-path-fix = Use /api/mcp directly after the host. Textport needs a host of its own, and cannot run under a subpath.
doctor-unknown-name = The name { $detail } was not found.
doctor-unknown-name-fix = Check its spelling, and add a DNS record for it.
doctor-loopback = Only programs on the same computer reach { $detail }.
doctor-loopback-fix = None for Claude Code, Cursor or VS Code there. Claude and ChatGPT call from their own servers: put a proxy or a tunnel in front, and name it with --public-url.
doctor-private = { $detail } leads to a private network, seen from here.
doctor-private-fix = None for assistants inside that network. Claude and ChatGPT need a name that leads to a public address, or a tunnel.

doctor-open = Port { $detail } answers.
doctor-unusual-port = Port { $detail } answers, but Claude's hosted connector calls only port 443.
doctor-unusual-port-fix = Have the proxy serve HTTPS on port 443, and leave the port out of --public-url.
doctor-closed = The connection failed: { $detail }.
doctor-closed-fix = Start the server and its proxy, and compare the port with --listen. In a container, listen on 0.0.0.0 and publish the port.
doctor-silent = Nothing answered within ten seconds.
doctor-silent-fix = Open the port in the firewall. Some networks cannot reach their own public address, so also run tp doctor from outside.
doctor-guarded = The server calls only public addresses, so the other steps were not checked.
doctor-guarded-fix = In a terminal, run: tp doctor { $detail }

doctor-certificate = The certificate is valid and trusted.
doctor-local-http = Not needed on the same computer.
doctor-plain-http = The address is not encrypted. Tokens travel in the clear, and most assistants refuse it.
doctor-plain-http-fix = Put a proxy with a certificate in front, and give --public-url its https address.
doctor-bad-tls = No secure connection could be made: { $detail }.
doctor-bad-tls-fix = Have a proxy serve HTTPS on this port, with a current certificate for this name from a public authority, and its whole chain.

doctor-direct = The server knows this address, and no proxy shows.
doctor-trusted-proxy = The server knows this address, and believes its proxy.
doctor-untrusted-proxy = The server does not believe its proxy, so all visitors share one limit on sign-ins.
doctor-untrusted-proxy-fix = Name the proxy's address with --trusted-proxy. This check wrote it to the server's log.
doctor-not-forwarded = The proxy does not say who is calling, so all visitors share one limit on sign-ins.
doctor-not-forwarded-fix = Have it send X-Forwarded-For, and name its address with --trusted-proxy.
doctor-unknown-host = The server does not know the host that it is asked for.
doctor-unknown-host-fix = Start it with --public-url { $detail }, and have the proxy pass the Host header on unchanged.
doctor-host-rewritten = The server takes its address to be { $detail }, and would send assistants there.
doctor-host-rewritten-fix = Have the proxy pass the Host header on unchanged, or send X-Forwarded-Host and name the proxy with --trusted-proxy.
doctor-other-scheme-or-port = The server takes its address to be { $detail }, and would send assistants there.
doctor-other-scheme-or-port-fix = Give --public-url exactly the scheme and port that assistants use, and have the proxy pass the Host header on unchanged.
doctor-not-textport = What answers here is not Textport ({ $detail }).
doctor-not-textport-fix = Have the proxy pass every path of this host to Textport.
doctor-no-answer = A request failed. { $detail }
doctor-no-answer-fix = Look for the cause in the proxy's log, then in the server's.
doctor-redirected = The request is redirected to { $detail }. Assistants lose their token on the way.
doctor-redirected-fix = If that is this site's real address, use it. If it is a sign-in page, exempt /api/ and /.well-known/ from it.
doctor-proxy-password = A proxy asks for a password of its own ({ $detail }).
doctor-proxy-password-fix = Exempt /api/ and /.well-known/ from it. Textport checks who is calling.
doctor-blocked = A firewall or bot protection refuses the request ({ $detail }).
doctor-blocked-fix = Exempt /api/ and /.well-known/ from it. Assistants cannot solve challenges.
doctor-gateway = The proxy cannot reach Textport ({ $detail }).
doctor-gateway-fix = Start the server, and point the proxy at the address in --listen.

doctor-challenge = The connector asks for a sign-in, and tokens reach it.
doctor-no-401 = The connector does not ask for a sign-in ({ $detail }).
doctor-no-401-fix = Have the proxy pass POST requests to /api/mcp on, and their answers back unchanged.
doctor-challenge-lost = The 401 does not say where to sign in ({ $detail }).
doctor-challenge-lost-fix = Have the proxy pass the WWW-Authenticate header back, and not replace error pages.
doctor-token-lost = A token does not reach the server, so an assistant would sign in again and again.
doctor-token-lost-fix = Have the proxy pass the Authorization header on.

doctor-discovery = Both metadata documents name this address, and the token endpoint answers.
doctor-metadata-lost = A metadata document is missing ({ $detail }).
doctor-metadata-lost-fix = Have the proxy pass /.well-known/ to Textport. Keep only /.well-known/acme-challenge/ for certificates.
doctor-metadata-differs = A metadata document names { $detail }.
doctor-metadata-differs-fix = Have the proxy pass /.well-known/ to this same server, with the same headers and no cache.
doctor-oauth-lost = The token endpoint does not answer ({ $detail }).
doctor-oauth-lost-fix = Have the proxy pass /api/oauth/ to Textport.

doctor-icons = All of them load without a sign-in.
doctor-icon-lost = { $detail } does not load, so assistants show a blank icon.
doctor-icon-lost-fix = Have the proxy pass pictures to Textport as well, without a sign-in.
