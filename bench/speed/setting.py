"""Where a benchmark finds its programs and files."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from .measure import Command


@dataclass(frozen=True)
class Setting:
    tp: Path
    corpus: Path
    cache: Path  # generated inputs and installed peers, kept between runs
    scratch: Path

    def corpus_files(self, extension: str) -> list[Path]:
        files = sorted((self.corpus / extension).glob(f"*.{extension}"))
        if not files:
            raise FileNotFoundError(f"the corpus has no {extension}/*.{extension}")
        return files

    def to_markdown(self, files: list[Path], jobs: int = 1) -> Command:
        """The fast peers write no pictures and use one thread."""
        output = self.scratch / ("markdown" if len(files) > 1 else "result.md")
        options = ["--to", "md", "--images", "omit", "--jobs", str(jobs)]
        return [self.tp, "convert", *files, *options, "-o", output]
