"""Compare the facts of a source with those of its Markdown."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from statistics import fmean

from .facts import GENERATED, Facts, words
from .sheets import value_key
from .sources import format_of

STRUCTURES = ("headings", "items", "cells", "links", "images", "footnotes", "equations")
COLUMNS = ("score", "recall", "precision", *STRUCTURES)


def count_openings(wanted: list[str], found: list[str]) -> int:
    """Pair headings or items by how they begin: converters split and label them differently."""

    def opening(text: str) -> str:
        tokens = words(text)
        return " ".join((list(dropwhile(GENERATED.fullmatch, tokens)) or tokens)[:12])

    first_paragraphs = (next(filter(words, text.split("\f")), "") for text in wanted)
    return count_matches(list(map(opening, first_paragraphs)), list(map(opening, found)), slack=12)


def count_matches(wanted: list[str], found: list[str], slack: int = 0) -> int:
    """Pair texts one to one: equal ones first, then those that share most of their words."""
    unclaimed: dict[str, list[list[str]]] = defaultdict(list)
    for tokens in map(words, found):
        unclaimed["".join(tokens)].append(tokens)
    missing = []
    for tokens in map(words, wanted):
        if twins := unclaimed.get("".join(tokens)):
            twins.pop()
        else:
            missing.append(Counter(tokens))
    spare = dict(enumerate(Counter(tokens) for twins in unclaimed.values() for tokens in twins))
    index: dict[str, set[int]] = defaultdict(set)
    for n, bag in spare.items():
        for word in bag:
            index[word].add(n)
    matched = len(wanted) - len(missing)
    for bag in missing:
        rarest = min(filter(None, (index[word] for word in bag)), key=len, default=set())
        for n in sorted(rarest)[:100]:
            shared = (bag & spare[n]).total()
            extra = sum(c for w, c in (spare[n] - bag).items() if not GENERATED.fullmatch(w))
            if shared >= 0.8 * bag.total() and extra <= shared + slack:
                for word in spare.pop(n):
                    index[word].discard(n)
                matched += 1
                break
    return matched


def count_values(wanted: list[list[str]], cells: list[str]) -> int:
    unclaimed = Counter(map(value_key, cells)) if wanted else Counter()
    matched = 0
    for forms in sorted(wanted, key=len):  # the least flexible choose first
        if form := next((f for f in forms if unclaimed[f]), None):
            unclaimed[form] -= 1
            matched += 1
    return matched


@dataclass
class Result:
    file: str
    format: str
    error: str | None
    metrics: dict[str, float]  # 0 to 1; a kind of structure that the source lacks is absent
    counts: dict[str, tuple[int, int]]  # (found, expected)
    missing_words: list[str]
    extra_words: list[str]


def compare(path: Path, source: Facts, output: Facts, error: str | None) -> Result:
    missing = source.words - output.words - output.optional
    surplus = output.words - source.words - source.optional
    extra = Counter({w: n for w, n in surplus.items() if not GENERATED.fullmatch(w)})
    values = count_values(source.values, output.cells)
    expected = source.words.total() + len(source.values)
    kept = source.words.total() - missing.total() + values
    counts = {
        "headings": (count_openings(source.headings, output.headings), len(source.headings)),
        "items": (count_openings(source.items, output.items), len(source.items)),
        "cells": (count_matches(source.cells, output.cells) + values, len(source.cells) + len(source.values)),
        "links": (len(source.links & output.links), len(source.links)),
        "images": (min(source.images, output.images), source.images),
        "footnotes": (count_matches(source.footnotes, output.footnotes), len(source.footnotes)),
        "equations": (min(source.equations, output.equations), source.equations),
    }
    counts = {kind: pair for kind, pair in counts.items() if pair[1]}
    structure = {kind: found / total for kind, (found, total) in counts.items()}
    recall = kept / expected
    precision = kept / (kept + extra.total()) if kept else 0.0
    f1 = 2 * recall * precision / (recall + precision) if kept else 0.0
    score = (f1 + fmean(structure.values())) / 2 if structure else f1
    return Result(
        file=str(path),
        format=format_of(path),
        error=error,
        metrics={"score": score, "recall": recall, "precision": precision, **structure},
        counts={"words": (kept, expected), **counts},
        missing_words=[word for word, _ in missing.most_common(8)],
        extra_words=[word for word, _ in extra.most_common(8)],
    )
