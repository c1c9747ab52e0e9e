"""The formats that are read by a library, beside that library alone."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from . import table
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
        theirs, ours = (setting.cost(on_one_core(command)).cpu_ms for command in commands)
        added = (ours / theirs - 1) * 100
        verdict = f"{added:+.0f}%", table.at_most(added, MOST_ADDED_PERCENT, "%")
        table.row(
            f"{extension.upper()}, {len(files)} files", library, table.ms(theirs), table.ms(ours), *verdict
        )

    table.begin("A long PDF on all cores, wall time", "Beside", "Theirs", "Ours", "Ratio", "Target")
    files = [setting.corpus / "pdf" / LONG_PDF]
    ours = setting.cost(without_ocr(setting, files, jobs=len(os.sched_getaffinity(0)))).wall_ms
    for cores, command in (
        ("one core", on_one_core(alone(setting, files))),
        ("all cores", alone(setting, files)),
    ):
        theirs = setting.cost(command).wall_ms
        verdict = table.at_least(theirs / ours, LONG_PDF_TARGET)
        table.row(f"pdfboss on {cores}", table.ms(theirs), table.ms(ours), *verdict)
