"""Documents to Markdown, beside the peers."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from . import inputs, table
from .measure import best_of_runs, peak_mb, run
from .setting import Setting

# Format, peer, and how many times less CPU we want to use.
TARGETS = (
    ("docx", "office-oxide", 2),
    ("docx", "anydoc", 2),
    ("xlsx", "office-oxide", 2),
    ("xlsx", "anydoc", 2),
    ("pptx", "office-oxide", 1.5),
    ("pptx", "anydoc", 2),
    ("odt", "anydoc", 3),
    ("epub", "anydoc", 1.5),
    ("html", "html-to-markdown", 2.5),
    ("html", "htmd", 1),
)
# Format: what it is called, its maker and size, and the most memory that we want to use.
LARGE: dict[str, tuple[str, inputs.Maker, int, int | None]] = {
    "docx": ("2,000 pages", inputs.word_pages, 2000, 100),
    "xlsx": ("200,000 rows", inputs.sheet_rows, 200_000, 150),
    "html": ("20 MB", inputs.html_sections, 12_500, None),
}
RUST_PEERS = ("htmd",)
# A few large files make up most of a corpus's time, and would hide what the others cost.
SMALL_BYTES = 100_000


def peer_times(setting: Setting, peer: str, files: list[Path]) -> dict[Path, float]:
    rust: list[str | Path] = [setting.cache / "peers/release/peers"]
    program = rust if peer in RUST_PEERS else [sys.executable, "-m", "speed.python_peer"]
    return {Path(file): time for file, time in json.loads(run([*program, peer, *files])).items()}


def compare(setting: Setting, work: str, peer: str, target: float, files: list[Path]) -> None:
    theirs = peer_times(setting, peer, files)
    if not theirs:
        return table.row(work, peer, "refuses it", "", "", "")
    if len(files) > 1:
        work = f"{work}, {len(theirs)} files"
    total, ours = sum(theirs.values()), setting.costs(setting.to_markdown(list(theirs)))[0].cpu_ms
    table.row(work, peer, table.ms(total), table.ms(ours), *table.at_least(total / ours, target))


def large_input(setting: Setting, extension: str) -> Path:
    _, maker, size, _ = LARGE[extension]
    return inputs.made(setting.cache, maker, size, extension)


def report(setting: Setting) -> None:
    table.begin("To Markdown, CPU", "Work", "Peer", "Theirs", "Ours", "Ratio", "Target")
    for extension, peer, target in TARGETS:
        files = setting.corpus_files(extension)
        compare(setting, extension.upper(), peer, target, files)
        small_files = [file for file in files if file.stat().st_size < SMALL_BYTES]
        compare(setting, f"{extension.upper()} under 100 KB", peer, target, small_files)
        if extension in LARGE:
            work = f"{extension.upper()}, {LARGE[extension][0]}"
            compare(setting, work, peer, target, [large_input(setting, extension)])

    table.begin("One file", "Work", "Ours", "Target")
    for extension, (size, _, _, most) in LARGE.items():
        peak = peak_mb(setting.to_markdown([large_input(setting, extension)]))
        target_text = table.at_most(peak, most, " MB") if most else ""
        table.row(f"{extension.upper()}, {size}, peak memory", f"{peak:.0f} MB", target_text)
    small = inputs.made(setting.cache, inputs.word_pages, 2, "docx")
    wall = best_of_runs([setting.tp, "convert", small]).wall_ms
    table.row("DOCX, 2 pages, wall time with process start", table.ms(wall), table.at_most(wall, 10, " ms"))
