"""Connects with the official Python SDK and prints a tool's answer.

It prints the address for the browser, and reads the callback's query from standard input.
"""

import asyncio
import json
import sys
from urllib.parse import parse_qsl

import httpx2
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import (
    AuthorizationCodeResult,
    OAuthClientInformationFull,
    OAuthClientMetadata,
    OAuthToken,
)
from mcp.types import TextContent


class Memory:
    tokens: OAuthToken | None = None
    client: OAuthClientInformationFull | None = None

    async def get_tokens(self) -> OAuthToken | None:
        return self.tokens

    async def set_tokens(self, tokens: OAuthToken) -> None:
        self.tokens = tokens

    async def get_client_info(self) -> OAuthClientInformationFull | None:
        return self.client

    async def set_client_info(self, client_info: OAuthClientInformationFull) -> None:
        self.client = client_info


async def show(address: str) -> None:
    print(address, flush=True)


async def wait_for_callback() -> AuthorizationCodeResult:
    query = await asyncio.to_thread(input)
    return AuthorizationCodeResult.model_validate(dict(parse_qsl(query)))


async def main(endpoint: str, callback: str) -> None:
    metadata = OAuthClientMetadata.model_validate(
        {"client_name": "Python assistant", "redirect_uris": [callback]}
    )
    auth = OAuthClientProvider(endpoint, metadata, Memory(), show, wait_for_callback)
    async with (
        httpx2.AsyncClient(auth=auth, trust_env=False, timeout=60) as http,
        Client(streamable_http_client(endpoint, http_client=http)) as client,
    ):
        result = await client.call_tool(
            "tp_convert_to_markdown", {"source": "<h1>Hello</h1>", "from": "html"}
        )
    texts = (block.text for block in result.content if isinstance(block, TextContent))
    print(json.dumps("\n".join(texts)))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
