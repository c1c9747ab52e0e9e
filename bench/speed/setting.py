"""Where a benchmark finds its programs and files."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from .measure import Command, Cost, best_of_turns


@dataclass(frozen=True)
class Setting:
    tp: Path
    corpus: Path
    cache: Path  # generated inputs and installed peers, kept between runs
    scratch: Path

    @property
    def results(self) -> Path:
        return self.scratch / "results"

    def costs(self, *commands: Command) -> list[Cost]:
        """Of commands that write into `results`."""
        return best_of_turns(commands, self.results)

    def corpus_files(self, extension: str) -> list[Path]:
        files = sorted((self.corpus / extension).glob(f"*.{extension}"))
        if not files:
            raise FileNotFoundError(f"the corpus has no {extension}/*.{extension}")
        return files

    def to_markdown(self, files: list[Path], jobs: int = 1) -> Command:
        """The fast peers write no pictures and use one thread."""
        output = self.results if len(files) > 1 else self.results / "result.md"
        options = ["--to", "md", "--images", "omit", "--jobs", str(jobs)]
        return [self.tp, "convert", *files, *options, "-o", output]
