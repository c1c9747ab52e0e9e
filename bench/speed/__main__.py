"""Run through bench/run, which builds `tp` and installs the peers."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from . import imports, library, library_scaling, overhead, readers, scaling, server, writers
from .setting import Setting

PARTS: dict[str, Callable[[Setting], None]] = {
    "readers": readers.report,
    "overhead": overhead.report,
    "writers": writers.report,
    "scaling": scaling.report,
    "server": server.report,
    "library": library.report,
    "library-scaling": library_scaling.report,
    "imports": imports.report,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    for name in ("tp", "corpus", "cache"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"no part is called {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(args.tp.resolve(), args.corpus.resolve(), args.cache.resolve(), Path(scratch))
        for part in args.parts or PARTS:
            PARTS[part](setting)


main()
