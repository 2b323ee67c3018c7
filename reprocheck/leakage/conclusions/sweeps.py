"""The sweeps that a repository ships as configuration: a service ranks a program's runs by a score that it logs."""

import posixpath
from collections.abc import Iterator

from reprocheck.leakage.conclusions.standing import Survey, grave_doubt, some_doubt
from reprocheck.leakage.conclusions.statement import state
from reprocheck.leakage.facts import Effect, Selection, Split
from reprocheck.leakage.provenance import sole_role
from reprocheck.repo import ir
from reprocheck.repo.configs import Config

_SEARCHES = some_doubt("the sweep's configuration names this score, and we cannot see that it was run")
_MAY_ONLY_LIST = grave_doubt("the sweep does not steer by this score, and may only run every setting")


def find_sweeps(survey: Survey) -> Iterator[Selection]:
    runs = [run for run in survey.runs if run.seen.logged and not run.uncalled]
    for at, program, metric, method in _sweeps(survey) if runs else ():
        for run in runs:
            scores = run.seen.logged.get(metric, ())
            if posixpath.basename(run.scenario.entry) != posixpath.basename(program) or not sole_role(scores):
                continue
            standing = survey.standing(run, scores[0].partition)
            if standing and standing.split is Split.TEST:
                doubts = standing.doubt, _SEARCHES if method == "bayes" else _MAY_ONLY_LIST
                trace = scores[0].trace.then(at, f"the sweep ranks its runs by `{metric}`")
                fact = state(survey, run, at, trace, max(doubts, key=lambda doubt: doubt.confidence.rank), ())
                yield Selection(**vars(fact), split=Split.TEST, effect=Effect.SETTING)


def ships_search_space(survey: Survey) -> bool:
    """Whether a configuration or a script describes an experiment for NNI."""
    codebase = survey.codebase
    texts = (codebase.text(path) for path in codebase.snapshot.files if path.endswith((".yaml", ".yml", ".json")))
    is_scripted = any({"_type", "_value"} <= module.words for module in codebase.modules.values())
    return is_scripted or any("searchSpace" in text or ('"_type"' in text and '"_value"' in text) for text in texts)


def _sweeps(survey: Survey) -> Iterator[tuple[ir.Site, str, str, str]]:
    """The place, program, metric and method of each file in the format of Weights & Biases."""
    codebase = survey.codebase
    for path in sorted(codebase.snapshot.files):
        is_candidate = path.endswith((".yaml", ".yml")) and "metric:" in codebase.text(path)
        if is_candidate and (config := codebase.config(path)):
            parts = [_within(config, *keys) for keys in (["program"], ["metric", "name"], ["method"])]
            match parts:
                case [Config(value=str(program)), Config(at=at, value=str(metric)), Config(value=str(method))]:
                    yield at, program, metric, method


def _within(config: Config | None, *keys: str) -> Config | None:
    for key in keys:
        config = config.value.get(key) if config and isinstance(config.value, dict) else None
    return config
