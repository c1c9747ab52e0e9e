"""`python -m speed.python_peer PEER FILE...` prints the CPU milliseconds of each file as JSON.

The peer is imported before the clock starts and writes no file, which favours it.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

from .measure import ENOUGH_SECONDS, MOST_RUNS


def load(peer: str) -> Callable[[Path], object]:
    if peer == "anydoc":
        import anydoc

        return lambda path: anydoc.to_markdown(path, ocr="reject")
    if peer == "office-oxide":
        import office_oxide

        return office_oxide.to_markdown
    if peer == "html-to-markdown":
        import html_to_markdown

        return lambda path: html_to_markdown.convert(path.read_text("utf-8", "replace")).content
    raise ValueError(f"no peer is called {peer}")


def main() -> None:
    convert, files = load(sys.argv[1]), sys.argv[2:]
    best: dict[str, float] = {}
    began = time.process_time()
    for _ in range(MOST_RUNS):
        for file in files:
            start = time.process_time()
            try:
                convert(Path(file))
            except Exception:  # a file that the peer refuses is left out on both sides
                continue
            best[file] = min(best.get(file, float("inf")), (time.process_time() - start) * 1000)
        if time.process_time() - began > ENOUGH_SECONDS:
            break
    print(json.dumps(best))


if __name__ == "__main__":
    main()
