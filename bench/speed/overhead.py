"""The formats that are read by a library, beside that library alone."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from . import inputs, table
from .measure import Command, run
from .setting import Setting

# Format, its library, and how many copies of the corpus make the start of a process count for little.
LIBRARIES = (
    ("pdf", "pdfboss", 1),
    ("doc", "office-oxide", 20),
    ("ppt", "office-oxide", 20),
    ("xls", "office-oxide", 5),
    ("eml", "mail-parser", 100),
)
MOST_ADDED_PERCENT = 20
LONG_PDF = "pypdf-GeoTopo-komprimiert.pdf"
LONG_PDF_TARGET = 1.5


def alone(setting: Setting, files: list[Path]) -> Command:
    return [setting.tp.parent / "examples/library_alone", setting.results, *files]


def on_one_core(command: Command) -> Command:
    """pdfboss starts a thread for each core that it may use."""
    return ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]


def without_ocr(setting: Setting, files: list[Path], jobs: int = 1) -> Command:
    """pdfboss reads no scans, so Tesseract must not be found."""
    return ["env", f"PATH={setting.scratch}", *setting.to_markdown(files, jobs)]


def copies(setting: Setting, files: list[Path], count: int) -> list[Path]:
    return [
        shutil.copyfile(file, setting.scratch / f"{n}-{file.name}") for n in range(count) for file in files
    ]


def report(setting: Setting) -> None:
    table.begin("Over the library alone, CPU", "Work", "Library", "Alone", "Ours", "Added", "Target")
    for extension, library, count in LIBRARIES:
        corpus = setting.corpus_files(extension)
        refused = run(alone(setting, corpus)).splitlines()
        files = copies(setting, [file for file in corpus if str(file) not in refused], count)
        commands = alone(setting, files), without_ocr(setting, files)
        theirs, ours = (cost.cpu_ms for cost in setting.costs(*map(on_one_core, commands)))
        added = (ours / theirs - 1) * 100
        verdict = f"{added:+.0f}%", table.at_most(added, MOST_ADDED_PERCENT, "%")
        table.row(
            f"{extension.upper()}, {len(files)} files", library, table.ms(theirs), table.ms(ours), *verdict
        )

    long_pdfs(setting)


def long_pdfs(setting: Setting) -> None:
    table.begin("Long PDFs on all cores, wall time", "Work", "Beside", "Theirs", "Ours", "Ratio", "Target")
    prose, source = setting.scratch / "prose.pdf", inputs.made(setting.cache, inputs.word_pages, 200, "docx")
    run([setting.tp, "convert", source, "-o", prose])
    for work, file in (("Mathematics", setting.corpus / "pdf" / LONG_PDF), ("Prose and tables", prose)):
        library, cores = alone(setting, [file]), len(os.sched_getaffinity(0))
        costs = setting.costs(without_ocr(setting, [file], jobs=cores), on_one_core(library), library)
        ours, *others = (cost.wall_ms for cost in costs)
        for beside, theirs in zip(("one core", "all cores"), others, strict=True):
            verdict = table.at_least(theirs / ours, LONG_PDF_TARGET)
            table.row(work, f"pdfboss on {beside}", table.ms(theirs), table.ms(ours), *verdict)
