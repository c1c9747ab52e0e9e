"""Markdown tables, printed a row at a time so that a long run shows progress."""

from __future__ import annotations


def begin(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*("---" for _ in columns))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def ms(value: float) -> str:
    return f"{value:,.0f} ms" if value >= 100 else f"{value:.1f} ms" if value >= 1 else f"{value:.2f} ms"


def at_least(ratio: float, target: float) -> tuple[str, str]:
    return f"{ratio:.2f}x", f"{target:g}x, {'met' if ratio >= target else '**missed**'}"


def at_most(value: float, target: float, unit: str) -> str:
    return f"at most {target:g}{unit}, {'met' if value <= target else '**missed**'}"
