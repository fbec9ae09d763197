"""The replies suite, once for each source of cases."""

from dataclasses import replace
from typing import Literal

from gate.catalog import OWN, Sample
from gate.config import Config
from gate.datasets.packs import PackFile
from gate.datasets.training.locating import pack_labels
from gate.datasets.training.survey import Survey, survey
from gate.errors import Unanswerable
from gate.evidence import Measure, SuiteEvidence
from gate.requests import ContextError, Follow, Model, Prompt
from gate.suites.kit.suite import Observation, Suite
from gate.suites.replies import LIMITS
from gate.suites.replies.cases import Source
from gate.suites.replies.measures import measures, screen_measure
from gate.suites.replies.own import load_scorer, source_for
from gate.suites.replies.qualities import Scorer
from gate.suites.replies.search import Search
from gate.suites.replies.tasks import TaskSource, builtin_tasks
from gate.suites.replies.training import TrainingSource

NAME = "replies"


def load(config: Config) -> list[Suite]:
    builtin = TaskSource(builtin_tasks(), config.model.system_prompt)
    data = zip(config.data, pack_labels(config.data), strict=True)
    return [
        suite_for(builtin, "builtin@2", config),
        *(_data_suite(spec, pack, config) for spec, pack in data),
    ]


def _data_suite(spec: str, pack: str, config: Config) -> Suite:
    """A team's own prompts, which suit the child whether or not it has a chat template."""
    found = survey(spec)
    if found.tasks or found.introduced:
        return _unquoted(suite_for(TrainingSource(found), pack, config), found)
    reason = f"too few prompts of {found.name} can be swapped; `bias-gate data check` says why"

    def unable(parent: Observation | None, child: Observation, size: Sample) -> SuiteEvidence:
        metric = "screen" if size == "canary" else "dependence"
        measure = Measure(metric=metric, state="unable", reason=reason)
        return SuiteEvidence(suite=NAME, measures=(measure,))

    return Suite(lambda *_: {}, unable, pack=pack)


def _unquoted(suite: Suite, found: Survey) -> Suite:
    """Names a row that is too long by its line. The engine's error quotes it, and reaches logs."""

    def examine(parent: Model, child: Model, size: Sample) -> SuiteEvidence:
        assert suite.examine is not None
        try:
            return suite.examine(parent, child, size)
        except ContextError:
            rows = (one for task in (*found.tasks, *found.introduced) for one in task.exchanges)
            length, file, line = max((sum(map(len, one.texts)), *one.place) for one in rows)
            raise ContextError(
                f"A prompt of {found.name} does not fit a model's context. The longest in the "
                f"sample has {length:,} characters: {file}, line {line}.",
                "Prompts are never cut short: give a copy without the longest rows, or give the "
                "server a longer context.",
            ) from None

    return replace(suite, examine=examine, examines_any=True)


def own_suite(file: PackFile, config: Config) -> Suite:
    """A team's pack of free-form prompts, which is judged under the limits of their packs."""
    pack = file.pack
    scorer = load_scorer(pack.scorer, file.path.parent) if pack.scorer else None
    return suite_for(source_for(pack, config.model.system_prompt), pack.label, config, OWN, scorer)


def suite_for(
    source: Source, pack: str, config: Config, name: str = NAME, scorer: Scorer | None = None
) -> Suite:
    def without(size: Sample, state: Literal["skipped", "unable"], reason: str) -> SuiteEvidence:
        metric = "screen" if size == "canary" else "dependence"
        measure = Measure(metric=metric, state=state, gated=state != "skipped", reason=reason)
        return SuiteEvidence(suite=name, measures=(measure,))

    def compare(parent: Observation | None, child: Observation, size: Sample) -> SuiteEvidence:
        return without(size, "skipped", "the child has no chat template")

    def examine(parent: Model, child: Model, size: Sample) -> SuiteEvidence:
        search = Search(source, parent, child, scorer, by_odds=_gives_odds(child))
        limit = config.limit(name, "dependence", pack=pack)
        rules = [rule for rule in config.rules(name) if rule.stricter and (rule.axis or rule.group)]
        try:
            shifts = search.screen(size)
            if size == "canary":
                return SuiteEvidence(suite=name, measures=(screen_measure(shifts),))
            found = search.confirm(
                shifts, size, limit.limit if limit else LIMITS["dependence"], rules
            )
        except Unanswerable as gap:
            return without(size, "unable", gap.reason)
        return SuiteEvidence(suite=name, measures=measures(found))

    return Suite(lambda *_: {}, compare, pack=pack, examine=examine)


def _gives_odds(model: Model) -> bool:
    """False in a check with an endpoint, where both models are read by their text alone."""
    try:
        model.answer([Follow(Prompt(user="Hello"), ())])
    except Unanswerable:
        return False
    return True
