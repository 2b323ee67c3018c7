"""What a run's headlines are drawn from, and how the candidates for one are checked and narrowed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from reprocheck.records.run import FileUse, Headline, Provenance, Quantity, RunSetting
from reprocheck.repo.configs import scalar
from reprocheck.runs.names import CUES
from reprocheck.runs.notes import Notes
from reprocheck.runs.quantities import NOT_TRACED, Resolver

_T = TypeVar("_T")

# Zero or less stands for "not set".
_POSITIVE = ("learning_rate", "batch_size", "epochs", "steps")
_OVERRIDDEN = "a configuration whose path is not known may set it"


@dataclass(frozen=True)
class NotedRun:
    """A run `may_train` if it is seen to, or is meant to. It `lacks_config` if it reads one that was not found."""

    notes: Notes
    resolver: Resolver
    settings: Sequence[RunSetting]
    options: Sequence[RunSetting]
    variables: Sequence[Quantity]
    files: Sequence[FileUse]
    may_train: bool
    lacks_config: bool
    processes: int | None

    def checked(self, headline: Headline) -> Headline:
        """The headline, made unknown if its value is of the wrong kind or a missing configuration may replace it."""
        name, value = headline.name, headline.value
        if headline.unknown:
            return headline
        if self.lacks_config and headline.source is Provenance.DEFAULT:
            return Headline(name=name, unknown=_OVERRIDDEN, location=headline.location)
        if CUES.is_all_of("words", name):
            is_fit = isinstance(value, tuple) or (isinstance(value, str) and bool(value.strip("…")))
        else:
            value = scalar(value) if isinstance(value, str) else value
            is_fit = (
                isinstance(value, int | float) and not isinstance(value, bool) and (value > 0 or name not in _POSITIVE)
            )
        if not is_fit or (name == "learning_rate" and value == 1 and self._is_rate_multiplied()):
            return Headline(name=name, unknown=NOT_TRACED, location=headline.location)
        return headline.model_copy(update={"value": value})

    def _is_rate_multiplied(self) -> bool:
        return any(CUES.is_all_of("multiplies_rate", made.name) for made in self.notes.of("schedule"))


def remarked(headline: Headline, remark: str) -> Headline:
    return headline.model_copy(update={"remark": ", ".join(filter(None, (headline.remark, remark)))})


def preferring(items: list[_T], is_preferred: Callable[[_T], bool]) -> list[_T]:
    """The preferred items, or all if none is."""
    return list(filter(is_preferred, items)) or items


def distinct(headlines: Iterable[Headline]) -> list[Headline]:
    """The first for each value, in any case."""
    found: dict[str, Headline] = {}
    for headline in headlines:
        found.setdefault(str(headline.value).lower(), headline)
    return list(found.values())
