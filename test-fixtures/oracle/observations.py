"""What the probes really did."""

import json
import os
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import servers


@dataclass(frozen=True)
class Trial:
    """One probe against one kind of stall."""

    probe: str
    stall: str
    clock: Literal["paused", "real"] | None
    took_ms: int | None
    lived_on: bool

    @property
    def hung(self) -> bool:
        return self.took_ms is None


def record(oracle: Path, target: Path, destination: Path) -> None:
    subprocess.run(["cargo", "build", "--locked", "--target-dir", target], cwd=oracle, check=True)
    # Hundreds of runtimes and sockets are open at once.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with servers.running() as ports:
        command = [str(target / "debug/harness"), str(ports.postgres), str(ports.redis)]
        # Proxy and PG* variables would send the clients elsewhere, or give them limits.
        report = subprocess.check_output(command, env={"PATH": os.environ["PATH"]}, stdin=subprocess.DEVNULL)
    destination.write_bytes(report)


def load(source: Path) -> dict[str, list[Trial]]:
    by_probe: dict[str, list[Trial]] = {}
    for fields in json.loads(source.read_bytes()):
        trial = Trial(**fields)
        by_probe.setdefault(trial.probe, []).append(trial)
    return by_probe


def describe(trials: list[Trial]) -> str:
    return "; ".join(
        f"{trial.stall} {'hung' if trial.hung else f'{trial.took_ms} ms'}"
        + (", work lived on" if trial.lived_on else "")
        for trial in trials
    )
