"""The server beside a bare MCP echo server, and beside itself when idle."""

from __future__ import annotations

import json
import statistics
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from . import inputs, table
from .connector import MCP_HEADERS, Browser, connect, tool_call
from .measure import Command, best_of_runs, run, times
from .serving import Client, cpu_ms, free_port, memory_mb, running, serve_command, serving
from .setting import Setting

BASELINE = Path(__file__).parent.parent / "baseline/server.js"
CONNECTIONS = 16
WRK_REPORT = """
done = function(summary, latency)
  local errors = summary.errors.status + summary.errors.connect + summary.errors.read + summary.errors.timeout
  print(string.format("result %d %d %f %d", summary.requests, summary.duration, latency:percentile(99) / 1000, errors))
end
"""


class Load(NamedTuple):
    rate: float
    p99_ms: float
    cpu_ms: float  # the server's, for one request: unlike the others, it hardly depends on what else runs


def load(setting: Setting, client: Client, path: str, call: bytes, expected: str) -> Load:
    """Measured after a warm-up."""
    if expected not in client.call("POST", path, call, MCP_HEADERS).decode():
        raise RuntimeError(f"{path} does not answer with the text")
    script = setting.scratch / "load.lua"
    script.write_text(f'wrk.method = "POST"\nwrk.body = [==[{call.decode()}]==]\n{WRK_REPORT}')
    headers = [f"-H{name}: {value}" for name, value in MCP_HEADERS.items()]
    wrk: Command = [
        "wrk",
        "-t1",
        f"-c{CONNECTIONS}",
        "-s",
        script,
        f"-HAuthorization: Bearer {client.key}",
        *headers,
    ]
    for seconds in (3, 8):
        cpu_before = cpu_ms(client.server_pid)
        output = run([*wrk, f"-d{seconds}s", f"http://127.0.0.1:{client.port}{path}"])
    requests, microseconds, p99, errors = map(float, output.split("result ")[1].split())
    if errors:
        raise RuntimeError(f"{errors:.0f} requests to {path} failed")
    return Load(requests / microseconds * 1e6, p99, (cpu_ms(client.server_pid) - cpu_before) / requests)


def start_and_idle(command: Callable[[int], Command]) -> tuple[float, float]:
    """The best of five: milliseconds to the first answer, and megabytes half a second later."""
    starts = []
    for _ in range(5):
        port = free_port()
        with running(command(port), port) as (pid, waited):
            time.sleep(0.5)
            starts.append((waited, memory_mb(pid, "VmRSS")))
    return min(waited for waited, _ in starts), min(memory for _, memory in starts)


def beside_baseline(setting: Setting, assistant: Client, database: list[str]) -> None:
    table.begin("The server beside a bare echo server", "Work", "Echo", "Ours", "Ratio", "Target")
    text = inputs.Prose()(400)[:2048]
    saved = assistant.ask("documents/batch", {"documents": [{"name": "a.md", "markdown": text}]})["saved"]
    ours = load(setting, assistant, "/api/mcp", tool_call("tp_get_document", id=saved[0]["id"]), text)
    port = free_port()
    with running(["node", BASELINE, str(port)], port) as (pid, _):
        echo = load(setting, Client(port, "test", pid), "/", tool_call("echo", text=text), text)
    work = f"`tp_get_document` of 2 KB, {CONNECTIONS} connections, a second"
    table.row(work, f"{echo.rate:,.0f}", f"{ours.rate:,.0f}", *table.at_least(ours.rate / echo.rate, 10))
    p99s = table.ms(echo.p99_ms), table.ms(ours.p99_ms)
    table.row("The same, p99", *p99s, *table.at_least(echo.p99_ms / ours.p99_ms, 10))
    cpus = (f"{one.cpu_ms * 1000:.0f} µs" for one in (echo, ours))
    table.row("The same, server CPU a request", *cpus, f"{echo.cpu_ms / ours.cpu_ms:.2f}x", "")
    start, idle = start_and_idle(partial(serve_command, setting, database))
    their_start, their_idle = start_and_idle(lambda port: ["node", BASELINE, str(port)])
    table.row(
        "Start to first answer",
        table.ms(their_start),
        table.ms(start),
        *table.at_least(their_start / start, 10),
    )
    table.row("Idle memory", f"{their_idle:.0f} MB", f"{idle:.0f} MB", *table.at_least(their_idle / idle, 3))


def overhead(setting: Setting, assistant: Client) -> None:
    """`tp convert` without its start, which is what converting an empty file costs."""
    table.begin("A conversion through the server", "Work", "In process", "Server", "More", "Target")
    empty = setting.scratch / "empty.txt"
    empty.write_text("a")
    process_start = best_of_runs([setting.tp, "convert", empty]).wall_ms
    cases = (
        ("REST, DOCX of 2 pages", inputs.word_pages, 2, "docx"),
        ("REST, DOCX of 200 pages", inputs.word_pages, 200, "docx"),
        ("REST, HTML of 2 MB", inputs.html_sections, 1250, "html"),
        ("MCP, HTML of 16 KB", inputs.html_sections, 10, "html"),
    )
    for work, maker, size, extension in cases:
        source = inputs.made(setting.cache, maker, size, extension)
        own = max(best_of_runs([setting.tp, "convert", source]).wall_ms - process_start, 0)
        convert = partial(assistant.request, "POST", f"convert?name={source.name}", source.read_bytes())
        if work.startswith("MCP"):
            call = tool_call("tp_convert_to_markdown", source=source.read_text(), **{"from": extension})
            convert = partial(assistant.call, "POST", "/api/mcp", call, MCP_HEADERS)
            if json.loads(convert())["result"].get("isError"):
                raise RuntimeError("the tool refuses the page")
        served = times(convert, 20)[0]
        verdict = table.at_most(served - own, round(max(2, own / 10), 1), " ms")
        table.row(work, table.ms(own), table.ms(served), table.ms(served - own), verdict)


def under_conversions(setting: Setting, client: Client) -> None:
    table.begin("Small reads, p99", "Work", "Idle", "While converting", "Ratio", "Target")
    document = client.ask("documents?limit=1")["documents"][0]["id"]
    read = partial(client.send, f"documents/{document}")
    large, done = inputs.made(setting.cache, inputs.word_pages, 2000, "docx").read_bytes(), threading.Event()

    def convert() -> None:
        own = Client(client.port, client.key, client.server_pid)
        while not done.is_set():
            own.request("POST", "convert?name=large.docx", large)

    idle = times(read, 3000)[2970]
    converters = [threading.Thread(target=convert) for _ in range(4)]
    for thread in converters:
        thread.start()
    time.sleep(1)
    busy = times(read, 3000)[2970]
    done.set()
    for thread in converters:
        thread.join()
    ratio = busy / idle
    table.row("REST", table.ms(idle), table.ms(busy), f"{ratio:.1f}x", table.at_most(ratio, 10, "x"))


def pages_and_commands(setting: Setting, client: Client) -> None:
    table.begin("Pages and commands, median wall time", "Work", "Ours")
    browser, ids = Browser(client.port), {}
    for pages in (2, 200):
        source = inputs.made(setting.cache, inputs.word_pages, pages, "docx")
        save = partial(client.request, "POST", f"documents?name={source.name}", source.read_bytes())
        table.row(f"REST: save a DOCX of {pages} pages", table.ms(statistics.median(times(save, 5))))
        ids[pages] = json.loads(save())["document"]["id"]
    views = {"the converter": "/", "the library": "/library"}
    views |= {f"a document of {pages} pages": f"/documents/{id}" for pages, id in ids.items()}
    for work, path in views.items():
        table.row(f"Page: {work}", table.ms(statistics.median(times(partial(browser.open, path), 15))))
    command: Command = [setting.tp, "list", "--host", f"127.0.0.1:{client.port}", "--key", client.key]
    table.row("`tp list`", table.ms(statistics.median(times(partial(run, command), 15))))


def report(setting: Setting) -> None:
    database = ["--data", str(setting.scratch / "server")]
    with serving(setting, database) as client:
        assistant = connect(client)
        beside_baseline(setting, assistant, database)
        # The server has closed the connections that stood idle meanwhile.
        for idle in (client, assistant):
            idle.connection.close()
        overhead(setting, assistant)
        under_conversions(setting, client)
        pages_and_commands(setting, client)
