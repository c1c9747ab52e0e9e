"""Score a converter's Markdown against facts read from the source documents themselves.

    python -m fidelity --cmd 'tp convert {}' DIR...   run a command that prints Markdown
    python -m fidelity --outputs FOLDER DIR...        read FOLDER/[<parent dir>/]<file name>.md

Formats: docx, pptx, xlsx, odt, epub, html.

A file's score is half the F1 of its words and half the mean recall of the kinds of
structure it contains (words alone when it contains none). A failure scores 0.

Words      Required: body, tables, text boxes, footnotes, endnotes and speaker notes.
           Optional (neither rewarded nor penalised): page headers and footers, comments,
           alt text, metadata, charts, diagrams, hidden content, tables of contents, site
           navigation, and generated numbers or labels. Anything else, including deleted
           tracked changes, field codes and duplicated text, lowers precision. Markdown is
           read as GitHub renders it: cells beyond a table's header width are lost.
Structure  Headings, list items, table cells and footnotes must come out as the same kind
           of element with about the same text. Links are matched by target. Images and
           equations are counted. Raw HTML earns credit for tables, links and images only.
           A spreadsheet number may be raw or as displayed; a date must read as a date.

Not measured: reading order, heading levels, list nesting, a cell's position, emphasis,
invented structure, whether an equation is right, and whether an image's target resolves.
Content hidden by a style sheet counts as required.
"""

from __future__ import annotations

import argparse
import json
import shlex
import signal
import subprocess
import sys
import zipfile
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

from lxml import etree

from .output import read_markdown
from .reader import is_data_table
from .score import COLUMNS, Result, compare
from .sources import READERS, format_of


def run_command(template: str, path: Path, timeout: float) -> tuple[str, str | None]:
    """The Markdown a command prints, or no Markdown and why."""
    command = [part.replace("{}", str(path)) for part in shlex.split(template)]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout, check=False
        )
    except subprocess.TimeoutExpired:
        return "", f"no answer in {timeout:g} s"
    if done.returncode:
        return "", f"exit {done.returncode}: {' '.join(done.stderr.decode(errors='replace').split())[:120]}"
    return done.stdout.decode(errors="replace"), None


def load_output(folder: Path, path: Path) -> tuple[str, str | None]:
    for candidate in (folder / path.parent.name / f"{path.name}.md", folder / f"{path.name}.md"):
        if candidate.is_file():
            return candidate.read_text("utf-8", "replace"), None
    return "", "no output"


def summarise(results: list[Result]) -> dict[str, dict[str, float]]:
    """Per format, each metric's mean over the files that it applies to."""
    summary = {}
    for kind in READERS:
        if group := [r for r in results if r.format == kind]:
            columns = {c: [r.metrics[c] for r in group if c in r.metrics] for c in COLUMNS}
            means = {c: fmean(values) for c, values in columns.items() if values}
            summary[kind] = {"files": len(group), "failed": sum(bool(r.error) for r in group), **means}
    return summary


def print_report(results: list[Result], skipped: dict[str, str], worst: int) -> None:
    print("format files failed " + " ".join(f"{c:>9}" for c in COLUMNS))
    for kind, row in summarise(results).items():
        cells = (f"{100 * row[c]:9.1f}" if c in row else f"{'-':>9}" for c in COLUMNS)
        print(f"{kind:6} {row['files']:5} {row['failed']:6} " + " ".join(cells))
    for kind in READERS:
        group = [r for r in results if r.format == kind and r.metrics["score"] < 1]
        for n, result in enumerate(sorted(group, key=lambda r: r.metrics["score"])[:worst]):
            if n == 0:
                print(f"\nWorst {kind}:")
            lost = [f"{what} {a}/{b}" for what, (a, b) in result.counts.items() if a < b]
            print(f"{100 * result.metrics['score']:6.1f}  {result.file}: {result.error or ', '.join(lost)}")
            for label, sample in (("missing", result.missing_words), ("extra", result.extra_words)):
                if sample and not result.error:
                    print(f"{'':8}{label}: {' '.join(word[:24] for word in sample)}")
    if skipped:
        print(f"\nNot scored ({len(skipped)}):")
        for file, reason in skipped.items():
            print(f"{'':8}{file}: {reason}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="DIR", help="source folders or files")
    converter = parser.add_mutually_exclusive_group(required=True)
    converter.add_argument("--cmd", help="command that prints Markdown; {} stands for the file")
    converter.add_argument("--outputs", type=Path, metavar="FOLDER", help="precomputed Markdown")
    parser.add_argument("--timeout", type=float, default=60, help="seconds per file (default 60)")
    parser.add_argument("--worst", type=int, default=5, help="files to list per format (default 5)")
    parser.add_argument("--json", action="store_true", help="print every result as JSON")
    parser.add_argument(
        "--at-least", nargs="+", default=[], metavar="FORMAT=SCORE", help="fail when a format scores less"
    )
    args = parser.parse_args()
    if args.cmd is not None and "{}" not in args.cmd:
        parser.error("--cmd needs {} where the file name goes")
    if absent := [str(p) for p in (*args.paths, args.outputs) if p and not p.exists()]:
        parser.error(f"not found: {', '.join(absent)}")
    files = [f for p in args.paths for f in (sorted(p.rglob("*")) if p.is_dir() else [p])]
    files = [f for f in files if f.is_file() and format_of(f) in READERS]
    if not files:
        parser.error(f"no {', '.join(READERS)} files found")

    sys.setrecursionlimit(10_000)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # stay quiet under `| head`
    results: list[Result] = []
    skipped: dict[str, str] = {}
    for path in files:
        is_data_table.cache_clear()
        try:
            source = READERS[format_of(path)](path)
        except (zipfile.BadZipFile, etree.LxmlError, LookupError, ValueError, RuntimeError) as problem:
            skipped[str(path)] = f"unreadable source: {problem}"
            continue
        if not source.words and not source.values:
            skipped[str(path)] = "no text in the source"
            continue
        try:
            text, error = (
                run_command(args.cmd, path, args.timeout) if args.cmd else load_output(args.outputs, path)
            )
        except OSError as problem:
            parser.error(str(problem))
        results.append(compare(path, source, read_markdown(text), error))

    if args.json:
        report = {"summary": summarise(results), "files": list(map(asdict, results)), "skipped": skipped}
        print(json.dumps(report, indent=1, ensure_ascii=False))
    else:
        print_report(results, skipped, args.worst)
    scores = {kind: 100 * row["score"] for kind, row in summarise(results).items()}
    floors = (floor.partition("=") for floor in args.at_least)
    if low := [f"{kind} is under {least}" for kind, _, least in floors if scores.get(kind, 0) < float(least)]:
        sys.exit(", ".join(low))


if __name__ == "__main__":
    main()
