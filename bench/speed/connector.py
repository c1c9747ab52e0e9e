"""An assistant's connection, made through the real sign-in and consent forms."""

from __future__ import annotations

import base64
import hashlib
import http.client
import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

from .serving import EMAIL, PASSWORD, Client

CALLBACK = "https://assistant.example.com/callback"  # never called: the redirect is only read
VERIFIER = "v" * 43
MCP_HEADERS = {
    "Content-Type": "application/json",
    "Accept": "application/json, text/event-stream",
    "MCP-Protocol-Version": "2025-11-25",
}


def tool_call(name: str, **arguments: object) -> bytes:
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": name, "arguments": arguments},
    }
    return json.dumps(call).encode()


class Browser:
    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.headers = {"Origin": f"http://127.0.0.1:{port}"}
        signed_in, _ = self.submit("/sign-in", email=EMAIL, password=PASSWORD)
        self.headers["Cookie"] = signed_in["Set-Cookie"].split(";")[0]

    def open(
        self, path: str, body: str | None = None, media_type: str = ""
    ) -> tuple[http.client.HTTPMessage, str]:
        headers = self.headers | ({"Content-Type": media_type} if body else {})
        self.connection.request("POST" if body else "GET", path, body, headers)
        answer = self.connection.getresponse()
        text = answer.read().decode()
        if answer.status >= 400:
            raise RuntimeError(f"{path} answered {answer.status}: {text}")
        return answer.headers, text

    def submit(self, path: str, **fields: str) -> tuple[http.client.HTTPMessage, str]:
        return self.open(path, urlencode(fields), "application/x-www-form-urlencoded")


def connect(server: Client) -> Client:
    """A client whose key is a connector token."""
    browser = Browser(server.port)
    _, registered = browser.open(
        "/api/oauth/register", json.dumps({"redirect_uris": [CALLBACK]}), "application/json"
    )
    client = {"client_id": json.loads(registered)["client_id"], "redirect_uri": CALLBACK}
    challenge = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")
    query = {**client, "response_type": "code", "code_challenge": challenge, "code_challenge_method": "S256"}
    _, consent = browser.open(f"/api/oauth/authorize?{urlencode(query)}")
    form = re.findall(r'name="form" value="([^"]+)"', consent)[0]
    approved, _ = browser.submit("/api/oauth/authorize", form=form, decision="connect")
    code = parse_qs(urlsplit(approved["Location"]).query)["code"][0]
    _, tokens = browser.submit(
        "/api/oauth/token", grant_type="authorization_code", code=code, code_verifier=VERIFIER, **client
    )
    return Client(server.port, json.loads(tokens)["access_token"], server.server_pid)
