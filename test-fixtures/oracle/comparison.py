"""Holds the linter's verdicts to the observations."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from linter import Linter, LinterError, Site
from observations import Trial, describe

SYMPTOMS: dict[str, Callable[[Trial], bool]] = {
    "missing-deadline": lambda trial: trial.hung,
    "leaky-timeout": lambda trial: trial.lived_on,
}
# The real clock's is less than half of the shortest step that it times.
TOLERANCE_MS = {"paused": 0, "real": 900}
# Below the shortest limit of any probe.
HELD_MS = 400


@dataclass(frozen=True)
class Check:
    subject: str
    passed: bool
    evidence: str


@dataclass(frozen=True)
class Divergence:
    """At these stalls the probes show the rule's symptom, and the linter is silent on purpose."""

    gap: str
    rule: str
    stalls: list[str]
    probes: list[str]

    def excuses(self, rule: str, trial: Trial) -> bool:
        return rule == self.rule and trial.probe in self.probes and trial.stall in self.stalls


def compare(observed: dict[str, list[Trial]], linter: Linter, accepted: Path) -> Iterator[Check]:
    entries = tomllib.loads(accepted.read_text(encoding="utf-8"))["divergence"]
    divergences = [Divergence(**entry) for entry in entries]
    sites = linter.sites(list(SYMPTOMS))
    for probe in linter.probes():
        if probe not in observed:
            yield Check(probe, False, "never ran: add it to harness/src/catalogue.rs")
    for site in sites:
        if site.probe is None or site.rule not in SYMPTOMS:
            yield Check(site.place, False, f"{site.rule} here matches no probe's symptom")
    for probe, trials in observed.items():
        yield check_verdicts(probe, trials, [site for site in sites if site.probe == probe], divergences)
        for trial in trials:
            if trial.clock:
                yield check_arithmetic(trial, TOLERANCE_MS[trial.clock], linter)
    for divergence in divergences:
        for probe in divergence.probes:
            yield check_divergence(divergence, probe, observed.get(probe, []), sites)


def check_verdicts(probe: str, trials: list[Trial], sites: list[Site], accepted: list[Divergence]) -> Check:
    if all(trial.took_ms is not None and trial.took_ms < HELD_MS for trial in trials):
        return Check(probe, False, f"no stall held it up ({describe(trials)})")
    shown = {
        rule
        for rule, shows in SYMPTOMS.items()
        for trial in trials
        if shows(trial) and not any(divergence.excuses(rule, trial) for divergence in accepted)
    }
    reported = {site.rule for site in sites}
    faults = [f"{rule} is not reported" for rule in sorted(shown - reported)]
    faults += [f"{site.rule} is reported at {site.place}" for site in sites if site.rule not in shown]
    verdict = ", ".join(faults or sorted(reported)) or "no finding"
    return Check(probe, not faults, f"{verdict} ({describe(trials)})")


def check_arithmetic(trial: Trial, tolerance_ms: int, linter: Linter) -> Check:
    subject = f"{trial.probe} [worst case]"
    try:
        predicted = linter.worst_cases_ms(trial.probe)
    except LinterError as error:
        return Check(subject, False, str(error))
    match predicted, trial.took_ms:
        case [int(worst_ms)], int(took_ms):
            agrees = abs(took_ms - worst_ms) <= tolerance_ms
            return Check(subject, agrees, f"predicted {worst_ms} ms, took {took_ms} ms")
        case _:
            return Check(subject, False, f"predicted {predicted} ({describe([trial])})")


def check_divergence(divergence: Divergence, probe: str, trials: list[Trial], sites: list[Site]) -> Check:
    subject = f"{probe} [accepted: {divergence.gap}]"
    shown_at = {trial.stall for trial in trials if SYMPTOMS[divergence.rule](trial)}
    if not shown_at.issuperset(divergence.stalls):
        return Check(subject, False, f"the gap did not show ({describe(trials)})")
    if any(site.probe == probe and site.rule == divergence.rule for site in sites):
        return Check(subject, False, f"{divergence.rule} is reported")
    return Check(subject, True, f"no {divergence.rule} despite {', '.join(divergence.stalls)}")
