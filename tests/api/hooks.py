"""Points generated requests at real documents, and keeps them from making the server fetch anything."""

from __future__ import annotations

import itertools
import json
import os
import urllib.request
from typing import Any

import schemathesis

FETCHING = ("url", "fetch_pictures")
calls = itertools.count()


def send(method: str, path: str, body: dict[str, object] | None = None) -> dict[str, dict[str, str]]:
    name, value = os.environ["TP_AUTHORIZATION"].split(": ")
    request = urllib.request.Request(
        f"{os.environ['TP_ORIGIN']}/api/v1/{path}",
        json.dumps(body or {}).encode(),
        {name: value, "Content-Type": "application/json"},
        method=method,
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        parsed: dict[str, dict[str, str]] = json.load(answer)
    return parsed


def new_id(path: str) -> str:
    """Makes what the route at `path` works on."""
    if "/folders/" in path:
        folder = send("POST", "folders", {"name": "Folder"})["folder"]["id"]
        send("POST", f"documents?folder={folder}", {"markdown": "Filed"})
        return folder
    document = send("POST", "documents?name=a.json", {"text": "First"})["document"]["id"]
    send("PUT", f"documents/{document}", {"markdown": "# Second"})
    if "/trash/" in path:
        send("DELETE", f"documents/{document}")
    return document


@schemathesis.hook
def before_call(
    context: schemathesis.HookContext, case: schemathesis.Case[Any], kwargs: dict[str, object]
) -> None:
    for fields in (case.query, case.body):
        if isinstance(fields, dict):
            for name in FETCHING:
                fields.pop(name, None)
    parameters = case.path_parameters
    if "id" in parameters and next(calls) % 4:
        parameters["id"] = new_id(case.path)
        parameters.update(
            {name: real for name, real in (("revision", "1"), ("format", "html")) if name in parameters}
        )
