"""100,000 documents in one account, over HTTP: on SQLite, and on PostgreSQL if TP_BENCH_POSTGRES names an empty one."""

from __future__ import annotations

import itertools
import os
import random
import time
from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from . import table
from .measure import wall_ms
from .serving import Client, serving
from .setting import Setting

DOCUMENTS = int(os.environ.get("TP_BENCH_DOCUMENTS", "100000"))
BATCH = 500
SAMPLES = 200
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
# Word frequencies follow Zipf's law, so the first words are in nearly every document.
WORDS = [
    "".join(parts) for parts in random.Random(1).sample(list(itertools.product(SYLLABLES, repeat=3)), 50_000)
]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def fill(client: Client, chance: random.Random) -> tuple[list[str], list[str]]:
    """Documents of 150 words under two headings, in 100 folders below 10. Returns their ids and the top folders'."""

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=count))

    tree = [
        {"ref": str(n), "name": f"Folder {n}", "parent": str(n % 10) if n >= 10 else None} for n in range(110)
    ]
    folders = client.ask("folders/tree", {"folders": tree})["ids"]
    ids: list[str] = []
    while len(ids) < DOCUMENTS:
        batch = [
            {
                "name": f"{words(3)}.md",
                "markdown": f"# {words(3)}\n\n{words(72)}.\n\n## {words(3)}\n\n{words(72)}.\n",
                "folder_id": folders[str(chance.randrange(10, 110))],
            }
            for _ in range(BATCH)
        ]
        ids += [saved["id"] for saved in client.ask("documents/batch", {"documents": batch})["saved"]]
    return ids, [folders[str(n)] for n in range(10)]


def measure(name: str, client: Client) -> None:
    chance = random.Random(2)
    start = time.perf_counter()
    ids, folders = fill(client, chance)
    table.begin(
        f"{len(ids):,} documents on {name}, saved in {time.perf_counter() - start:.0f} s",
        "Request",
        "Median",
        "p99",
        "Target",
    )

    def word(low: int, high: int) -> str:
        return chance.choice(WORDS[low:high])

    def search(query: str, **more: str) -> str:
        return f"documents?{urlencode({'q': query, 'limit': '20', **more})}"

    requests: list[tuple[str, float, Callable[[], str]]] = [
        ("Read", 5, lambda: f"documents/{chance.choice(ids)}"),
        ("List 50, newest first", 5, lambda: "documents?limit=50"),
        ("List 50 by name", 5, lambda: "documents?limit=50&sort=name"),
        ("List 50 below a folder", 5, lambda: f"documents?limit=50&folder={chance.choice(folders)}"),
        ("Search: one of the 20 commonest words", 50, lambda: search(word(0, 20))),
        ("Search: an ordinary word", 50, lambda: search(word(100, 5000))),
        ("Search: a rare word", 50, lambda: search(word(20_000, 50_000))),
        ("Search: two words", 50, lambda: search(f"{word(0, 100)} {word(100, 5000)}")),
        ("Search: a phrase of common words", 50, lambda: search(f'"{word(0, 50)} {word(0, 50)}"')),
        ("Search: a prefix of four letters", 50, lambda: search(f"{word(0, 5000)[:4]}*")),
        ("Search: an exclusion", 50, lambda: search(f"{word(0, 1000)} -{word(0, 50)}")),
        ("Search: below a folder", 50, lambda: search(word(0, 1000), folder=chance.choice(folders))),
    ]
    for title, target, address in requests:
        times = sorted(wall_ms(partial(client.send, address())) for _ in range(SAMPLES))
        p99 = times[SAMPLES * 99 // 100 - 1]
        table.row(title, table.ms(times[SAMPLES // 2]), table.ms(p99), table.at_most(p99, target, " ms"))


def report(setting: Setting) -> None:
    databases = {"SQLite": ["--data", str(setting.scratch / "library")]}
    if address := os.environ.get("TP_BENCH_POSTGRES"):
        databases["PostgreSQL"] = ["--database", address]
    for name, database in databases.items():
        with serving(setting, database) as client:
            measure(name, client)
