"""Markdown to documents, beside pandoc."""

from __future__ import annotations

from . import inputs, table
from .setting import Setting

TARGETS = {"html": 25, "docx": 25, "epub": 25, "pdf": 2}
SIZES = {"5 KB": 5_000, "1 MB": 1_000_000}


def report(setting: Setting) -> None:
    table.begin("From Markdown, CPU", "Work", "pandoc", "Ours", "Ratio", "Target")
    for extension, target in TARGETS.items():
        for label, size in SIZES.items():
            source = inputs.made(setting.cache, inputs.markdown_bytes, size, "md")
            output = setting.results / f"result.{extension}"
            engine = ["--pdf-engine=typst", "-V", "mainfont=Libertinus Serif"] if extension == "pdf" else []
            costs = setting.costs(
                ["pandoc", "-f", "gfm", "-s", source, "-o", output, *engine],
                [setting.tp, "convert", source, "-o", output],
            )
            theirs, ours = (cost.cpu_ms for cost in costs)
            verdict = table.at_least(theirs / ours, target)
            table.row(f"{extension.upper()}, {label}", table.ms(theirs), table.ms(ours), *verdict)
