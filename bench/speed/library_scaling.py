"""Work on a library at one size and at ten times that size, through REST, MCP and the pages."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import partial

from . import inputs, table
from .connector import MCP_HEADERS, Browser, connect, tool_call
from .measure import times, wall_ms
from .scaling import MOST_GROWTH
from .serving import Client, serving
from .setting import Setting

# Yields each kind of work with its milliseconds.
Scenario = Callable[[Setting, Client, int], Iterator[tuple[str, float]]]


def best(work: Callable[[], object]) -> float:
    return times(work, 5)[0]


def tool(assistant: Client, name: str, **arguments: object) -> None:
    answer = json.loads(assistant.call("POST", "/api/mcp", tool_call(name, **arguments), MCP_HEADERS))
    if answer["result"].get("isError"):
        raise RuntimeError(f"{name} refuses: {answer}")


def pages(setting: Setting, client: Client, size: int) -> Iterator[tuple[str, float]]:
    source = inputs.made(setting.cache, inputs.word_pages, size, "docx").read_bytes()
    save = partial(client.request, "POST", "documents?name=long.docx", source)
    yield "REST: save a DOCX", best(save)
    document = json.loads(save())["document"]["id"]
    path, assistant, browser = f"documents/{document}", connect(client), Browser(client.port)
    yield "REST: download it as DOCX", best(partial(client.send, f"{path}.docx"))
    yield "Page: read it", best(partial(browser.open, f"/{path}"))
    read = partial(tool, assistant, "tp_get_document", id=document)
    yield "MCP: its outline", best(read)
    yield "MCP: find a passage", best(partial(read, find=inputs.Prose()(2)))
    lines = (f"Line {number}." for number in range(size))
    yield "MCP: append", best(lambda: tool(assistant, "tp_update_document", id=document, append=next(lines)))
    yield "REST: compare two revisions", best(partial(client.send, f"{path}/revisions/1/diff"))


def documents(_: Setting, client: Client, size: int) -> Iterator[tuple[str, float]]:
    words = inputs.Prose()
    folder = client.ask("folders", {"name": "All"})["folder"]["id"]
    new = [{"name": f"{words(3)}.md", "markdown": words(150), "folder_id": folder} for _ in range(size)]
    batches = [{"documents": new[start : start + 500]} for start in range(0, size, 500)]
    yield "REST: save them", sum(wall_ms(partial(client.send, "documents/batch", batch)) for batch in batches)
    yield "REST: export them", best(partial(client.send, "export"))
    yield "Page: the library", best(partial(Browser(client.port).open, "/library"))
    yield "MCP: search", best(partial(tool, connect(client), "tp_list_documents", query=words(1)))
    delete = partial(client.request, "DELETE")
    yield "REST: delete their folder", wall_ms(partial(delete, f"folders/{folder}?contents=delete"))
    yield "REST: empty the trash", wall_ms(partial(delete, "trash"))


def revisions(_: Setting, client: Client, size: int) -> Iterator[tuple[str, float]]:
    words = inputs.Prose()
    path = f"documents/{client.ask('documents', {'name': 'a.md', 'markdown': words(300)})['document']['id']}"
    texts = [words(300).encode() for _ in range(size)]
    yield "REST: make them", sum(wall_ms(partial(client.request, "PUT", path, text)) for text in texts)
    yield "REST: read the first", best(partial(client.send, f"{path}/revisions/1"))
    yield "Page: the history", best(partial(Browser(client.port).open, f"/{path}/history"))


SCENARIOS: tuple[tuple[Scenario, int], ...] = ((pages, 200), (documents, 1000), (revisions, 200))


def report(setting: Setting) -> None:
    columns = "What grows", "From", "Work", "Small", "Large", "Ratio", "Target"
    table.begin("A library at ten times the size, wall time", *columns)
    for scenario, size in SCENARIOS:
        name, runs = scenario.__name__, []
        for count in (size, size * 10):
            with serving(setting, ["--data", str(setting.scratch / f"{name}-{count}")]) as client:
                runs.append(dict(scenario(setting, client, count)))
        for work, small in runs[0].items():
            large = runs[1][work]
            verdict = f"{large / small:.1f}x", table.at_most(large / small, MOST_GROWTH, "x")
            table.row(name.capitalize(), f"{size:,}", work, table.ms(small), table.ms(large), *verdict)
