"""What the linter says about the probes."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

PROBE_HEADER = re.compile(r"pub (?:async )?fn (\w+)")
RUN_SECONDS = 120


class LinterError(Exception):
    """The linter gave no report."""


@dataclass(frozen=True)
class Site:
    rule: str
    place: str
    probe: str | None


@dataclass(frozen=True)
class Linter:
    binary: Path
    crate: Path

    @classmethod
    @contextmanager
    def on_copy_of_probes(cls, binary: Path, oracle: Path) -> Iterator[Self]:
        """In place, the linter would read the whole workspace and find the harness among the callers."""
        with tempfile.TemporaryDirectory(prefix="oracle-probes-") as scratch:
            crate = Path(scratch)
            shutil.copytree(oracle / "probes", crate, dirs_exist_ok=True)
            shutil.copy(oracle / "Cargo.lock", crate)
            yield cls(binary, crate)

    def probes(self) -> list[str]:
        files = sorted(self.crate.glob("src/**/*.rs"))
        return [name for file in files for name in probe_starts(file).values()]

    def sites(self, rules: list[str]) -> list[Site]:
        """The sites of errors and warnings. A note counts as silence."""
        report = self.report("--format", "json", "--select", ",".join(rules))
        return [
            Site(finding["rule"], f"{site['file']}:{site['line']}", self.probe_at(site["file"], site["line"]))
            for finding in report["findings"]
            if finding["level"] != "note"
            for site in finding["sites"]
        ]

    def worst_cases_ms(self, function: str) -> list[int | None]:
        entries = self.report("budget", function, "--format", "json")["entries"]
        return [entry["worst_case_ms"] for entry in entries if entry["function"] == function]

    def probe_at(self, file: str, line: int) -> str | None:
        above = [name for start, name in probe_starts(self.crate / file).items() if start <= line]
        return above[-1] if above else None

    def report(self, *arguments: str) -> Any:
        command = [str(self.binary), *arguments]
        run = subprocess.run(
            command, cwd=self.crate, capture_output=True, text=True, timeout=RUN_SECONDS, check=False
        )
        if run.returncode not in (0, 1):
            raise LinterError(f"`{' '.join(command)}` exited with {run.returncode}: {run.stderr.strip()}")
        try:
            return json.loads(run.stdout)
        except json.JSONDecodeError as error:
            raise LinterError(f"`{' '.join(command)}` printed no JSON: {error}") from error


def probe_starts(file: Path) -> dict[int, str]:
    lines = enumerate(file.read_text(encoding="utf-8").splitlines(), start=1)
    return {number: header[1] for number, line in lines if (header := PROBE_HEADER.match(line))}
