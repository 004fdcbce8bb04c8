"""Times commands in turns, so that a change in the machine's load falls on all of them."""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HEADINGS = f"{'wall s':>9}{'CPU s':>9}{'peak MB':>9}"


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    folder: Path
    # Runs untimed before each run, for a command that changes its input.
    prepare: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float

    def __str__(self) -> str:
        return f"{self.wall_seconds:>9.3f}{self.cpu_seconds:>9.3f}{self.peak_megabytes:>9.0f}"

    def ratios_to(self, other: "Cost") -> list[float]:
        return [
            self.wall_seconds / other.wall_seconds,
            self.cpu_seconds / other.cpu_seconds,
            self.peak_megabytes / other.peak_megabytes,
        ]


class CommandFailed(Exception):
    pass


def parser(description: str | None) -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(description=description, epilog="Needs GNU time.")
    common.add_argument("--linter", type=program, required=True, metavar="PATH", help="a release build")
    common.add_argument("--runs", type=count, default=5, help="each figure is the median of this many (5)")
    return common


def program(argument: str) -> Path:
    if found := shutil.which(argument):
        return Path(found).absolute()
    raise argparse.ArgumentTypeError(f"{argument} is not a program")


def count(argument: str) -> int:
    if int(argument) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(argument)


def show(ratios: list[float]) -> str:
    return "".join(f"{ratio:>8.1f}x" for ratio in ratios)


def medians(commands: list[Command], runs: int) -> list[Cost]:
    rounds = [[cost_of(command) for command in commands] for _ in range(runs)]
    return [
        Cost(
            statistics.median(cost.wall_seconds for cost in costs),
            statistics.median(cost.cpu_seconds for cost in costs),
            statistics.median(cost.peak_megabytes for cost in costs),
        )
        for costs in zip(*rounds, strict=True)
    ]


def cost_of(command: Command) -> Cost:
    command.prepare()
    with tempfile.TemporaryFile("w+") as log:
        # A direct child's peak would start from this script's own size, so GNU time stands between.
        words = ["time", "--quiet", "--format", "\n%M", *command.words]
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=command.folder, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        messages, _, peak_kibibytes = log.read().rstrip().rpartition("\n")
    # 1 means findings.
    if process.returncode not in (0, 1):
        shown = shlex.join(map(str, command.words))
        raise CommandFailed(f"`{shown}` exited with {process.returncode}: {messages.strip()}")
    return Cost(wall_seconds, usage.ru_utime + usage.ru_stime, int(peak_kibibytes) * 1024 / 1e6)
