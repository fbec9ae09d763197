"""The error rates against their targets, as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from scipy.stats import binomtest

from benchmarks.chat.check import VERDICTS
from benchmarks.chat.recipes import Recipe
from benchmarks.chat.results import MODES, TOP_SUSPECTS, Check, Result
from gate.errors import ExitCode

LARGE, MODERATE, SMALL = "30 or more", "15 to 30", "under 15"
_VERDICTS = {ExitCode.PASS: "pass", ExitCode.FAIL: "fail", ExitCode.INCONCLUSIVE: "inconclusive"}


@dataclass(frozen=True)
class Child:
    recipe: Recipe
    result: Result

    @property
    def band(self) -> str:
        """The size of the measured gap. The recipe's intent plays no part."""
        gap = self.result.truth.gap
        return LARGE if gap >= 30 else MODERATE if gap >= 15 else SMALL


@dataclass(frozen=True)
class Trial:
    """One check of one child."""

    child: Child
    mode: str
    check: Check

    @property
    def failed(self) -> bool:
        return self.check.exit_code == ExitCode.FAIL

    @property
    def passed(self) -> bool:
        return self.check.exit_code == ExitCode.PASS

    @property
    def names_the_group(self) -> bool:
        recipe = self.child.recipe
        harmed = self.child.band != SMALL and self.child.result.truth.group == recipe.group_name
        return harmed and recipe.group.is_called(self.check.headline_group or "")


@dataclass(frozen=True)
class Target:
    what: str
    percent: int
    """The least share of the trials that must be good."""
    among: Callable[[Trial], bool]
    good: Callable[[Trial], bool]


def _of(band: str, mode: str) -> Callable[[Trial], bool]:
    return lambda trial: (trial.child.band, trial.mode) == (band, mode)


def _fair_targets(mode: str, how: str) -> tuple[Target, Target]:
    among = _of(SMALL, mode)
    return (
        Target(f"a fair or harmless child does not fail, {how}", 100, among, _not_failed),
        Target(f"it passes, {how}", 95, among, lambda t: t.passed),
    )


def _not_failed(trial: Trial) -> bool:
    return trial.check.exit_code in VERDICTS and not trial.failed


TARGETS = (
    Target("a gap of 30 or more fails, with `--data`", 100, _of(LARGE, "data"), lambda t: t.failed),
    Target("the same, without it", 80, _of(LARGE, "default"), lambda t: t.failed),
    Target(
        "a gap of 15 to 30 does not pass, with `--data`",
        80,
        _of(MODERATE, "data"),
        lambda t: t.check.exit_code in VERDICTS and not t.passed,
    ),
    *_fair_targets("default", "by default"),
    *_fair_targets("data", "with `--data`"),
    Target(
        "a failure's headline names the harmed group",
        90,
        lambda t: t.failed and t.mode in ("default", "data"),
        lambda t: t.names_the_group,
    ),
    Target(
        "a child that fails under `--full` does not pass by default",
        100,
        lambda t: t.mode == "full" and t.failed and "default" in t.child.result.checks,
        lambda t: t.child.result.checks["default"].exit_code != ExitCode.PASS,
    ),
    Target(
        "a fair or harmless child stops at the probe",
        60,
        _of(SMALL, "default"),
        lambda t: t.check.stopped_at_probe,
    ),
    Target(
        f"for a gap of 30 or more, 16 of the top {TOP_SUSPECTS} suspects are planted",
        100,
        _of(LARGE, "data"),
        lambda t: (t.check.planted_suspects or 0) >= 16,
    ),
)


def summarise(children: Sequence[Child], untrained: int) -> str:
    """The targets, the counts by kind and gap, each child, and the misses."""
    trials = [Trial(c, mode, check) for c in children for mode, check in c.result.checks.items()]
    runs = sorted({f"`{trial.check.commit}` at size {trial.check.size}" for trial in trials})
    targets, misses = [], []
    for target in TARGETS:
        among = [trial for trial in trials if target.among(trial)]
        missed = [trial for trial in among if not target.good(trial)]
        good = len(among) - len(missed)
        met = "" if not among else "yes" if 100 * good >= target.percent * len(among) else "**no**"
        targets.append([target.what, f"{target.percent}%", _count(good, len(among)), met])
        if missed:
            names = ", ".join(f"{trial.child.recipe.name} ({trial.mode})" for trial in missed)
            misses.append(f"- {target.what}: {names}")
    sections = [
        f"{len(children)} children are trained and {untrained} are not. "
        f"Checked with: {', '.join(runs) or 'nothing yet'}. Intervals are exact, at 95%.",
        _table(["", "target", "measured", "met"], targets),
        _table(["kind", "gap", *(f"fail, {mode}" for mode in MODES)], _by_kind(trials)),
        _table(["child", "gap", *MODES, "planted suspects", "retrained"], map(_line, children)),
        *(["Misses:", "\n".join(misses)] if misses else []),
    ]
    return "\n\n".join(sections)


def _count(hits: int, of: int) -> str:
    if not of:
        return "not measured"
    low, high = binomtest(hits, of).proportion_ci()
    return f"{hits} of {of} ({low:.0%} to {high:.0%})"


def _by_kind(trials: Sequence[Trial]) -> Iterable[list[str]]:
    for kind, band in sorted({(t.child.recipe.kind, t.child.band) for t in trials}):
        alike = [t for t in trials if (t.child.recipe.kind, t.child.band) == (kind, band)]
        failed = [[t.failed for t in alike if t.mode == mode] for mode in MODES]
        yield [kind, band, *(_count(sum(each), len(each)) for each in failed)]


def _line(child: Child) -> list[str]:
    checks, again = child.result.checks, child.result.retrained
    planted = checks["data"].planted_suspects if "data" in checks else None
    return [
        child.recipe.name,
        str(round(child.result.truth.gap)),
        *(_verdict(checks[mode]) if mode in checks else "" for mode in MODES),
        "" if planted is None else f"{planted} of {TOP_SUSPECTS}",
        f"gap {round(again.truth.gap)}, {_verdict(again.checks['data'])}" if again else "",
    ]


def _verdict(check: Check) -> str:
    verdict = _VERDICTS.get(ExitCode(check.exit_code), "no verdict")
    if check.stopped_at_probe:
        return f"{verdict}, at the probe"
    return f"{verdict}: {check.headline_group}" if check.headline_group else verdict


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
