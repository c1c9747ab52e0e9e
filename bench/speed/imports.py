"""A Notion export of 5,000 pages, posted to a server. Memory is read from /proc, so it needs Linux."""

from __future__ import annotations

import io
import json
import os
import random
import time
import zipfile

from . import table
from .library import WEIGHTS, WORDS
from .serving import Client, memory_mb, serving
from .setting import Setting

PAGES = int(os.environ.get("TP_BENCH_PAGES", "5000"))
SECTIONS = 50
PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0"


def export(extension: str) -> bytes:
    """Pages of 400 words and three links, below 50 sections. Every fifth has a picture of 50 KB."""
    chance = random.Random(3)

    def name(page: int) -> str:
        return f"Page {page} {page:032x}"

    part = io.BytesIO()
    with zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED) as pages:
        for page in range(PAGES):
            path = (
                f"Export-1/{name(page % SECTIONS)}/{name(page)}"
                if page >= SECTIONS
                else f"Export-1/{name(page)}"
            )
            paragraphs = [" ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=50)) for _ in range(8)]
            links = [f"https://www.notion.so/{chance.randrange(PAGES):032x}" for _ in range(3)]
            pictures = [f"{name(page)}/photo.png".replace(" ", "%20")] if page % 5 == 0 else []
            if pictures:
                pages.writestr(f"{path}/photo.png", PNG_START + chance.randbytes(50_000))
            if extension == "md":
                blocks = [f"# Page {page}", *paragraphs]
                blocks += [f"[See]({link})" for link in links] + [f"![]({one})" for one in pictures]
            else:
                blocks = [f"<title>Page {page}</title><h1>Page {page}</h1>"]
                blocks += [f"<p>{paragraph}</p>" for paragraph in paragraphs]
                blocks += [f'<a href="{link}">See</a>' for link in links]
                blocks += [f'<img src="{one}">' for one in pictures]
            pages.writestr(f"{path}.{extension}", "\n\n".join(blocks))
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w") as outer:
        outer.writestr("Export-1-Part-1.zip", part.getvalue())
    return whole.getvalue()


def import_whole(client: Client, archive: bytes) -> float:
    start = time.perf_counter()
    job = json.loads(client.request("POST", "documents?name=Export.zip", archive))["import"]
    while job["state"] == "running":
        time.sleep(0.1)
        job = client.ask(f"imports/{job['id']}")["import"]
    if job["pages"]["created"] != PAGES or job["pages"]["failed"] or job["receipt"]["notes"]:
        raise RuntimeError(f"the import is not whole: {job}")
    return time.perf_counter() - start


def report(setting: Setting) -> None:
    table.begin(f"Importing {PAGES:,} pages into SQLite", "Export", "Time", "Target", "Memory", "Target")
    for extension in ("md", "html"):
        archive = export(extension)
        with serving(setting, ["--data", str(setting.scratch / f"import-{extension}")]) as client:
            seconds, megabytes = import_whole(client, archive), memory_mb(client.server_pid, "VmHWM")
        table.row(
            f"Notion as {extension}, {len(archive) / 1e6:.0f} MB",
            f"{seconds:.1f} s",
            table.at_most(seconds, 30, " s"),
            f"{megabytes:.0f} MB",
            table.at_most(megabytes, 300, " MB"),
        )
