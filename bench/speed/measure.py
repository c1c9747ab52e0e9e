"""What one run of a program costs."""

from __future__ import annotations

import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

Command = Sequence[str | Path]

MOST_RUNS = 25
ENOUGH_SECONDS = 3.0


@dataclass(frozen=True)
class Cost:
    cpu_ms: float
    wall_ms: float


def wall_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def times(work: Callable[[], object], count: int) -> list[float]:
    """In milliseconds, the shortest first."""
    return sorted(wall_ms(work) for _ in range(count))


def children_cpu_ms() -> float:
    usage = getrusage(RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000


def run(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} ended with {done.returncode}: {done.stderr[-500:]}")
    return done.stdout


def one_run(command: Command, results: Path | None) -> Cost:
    """The folder `results` is emptied first, because replacing a file makes ext4 write it out at once."""
    if results:
        shutil.rmtree(results, ignore_errors=True)
        results.mkdir()
    cpu, start = children_cpu_ms(), time.perf_counter()
    run(command)
    return Cost(children_cpu_ms() - cpu, (time.perf_counter() - start) * 1000)


def best_of_turns(commands: Sequence[Command], results: Path | None = None) -> list[Cost]:
    """Each one's least CPU and least wall time, process start included.

    They take turns, so that a slow spell of the machine falls on all alike.
    """
    rounds: list[list[Cost]] = []
    deadline = time.perf_counter() + ENOUGH_SECONDS * len(commands)
    while len(rounds) < MOST_RUNS and time.perf_counter() < deadline:
        rounds.append([one_run(command, results) for command in commands])
    return [
        Cost(min(cost.cpu_ms for cost in costs), min(cost.wall_ms for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def best_of_runs(command: Command) -> Cost:
    return best_of_turns([command])[0]


def peak_mb(command: Command) -> float:
    """Through GNU time: a child forked from here would count this interpreter's memory as its own."""
    with tempfile.NamedTemporaryFile("r") as report:
        run(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command])
        return int(report.read()) / 1024
