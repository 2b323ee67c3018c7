"""The values of a headline that only the names of settings, options and variables suggest."""

from collections.abc import Iterable, Sequence

from reprocheck.records.run import Headline, Provenance, Quantity
from reprocheck.repo.configs import CONFIG_SUFFIXES
from reprocheck.runs.headlines.candidates import NotedRun, distinct, preferring
from reprocheck.runs.names import is_named_for, is_telling


def named_values(run: NotedRun, name: str, row: str, most: int = 1) -> list[Headline]:
    """The values of the settings that fit a row of the vocabulary, if there are at `most` so many."""
    fitting = settings_for(run, row)
    found = preferring(as_headlines(run, name, fitting), lambda headline: headline.source is Provenance.COMMAND)
    is_given = all(headline.source is Provenance.COMMAND for headline in found)
    is_certain = is_given or not (run.lacks_config or any(one.unknown for one in fitting))
    return found if len(found) <= most and is_certain else []


def settings_for(run: NotedRun, row: str) -> Sequence[Quantity]:
    """The settings and options named for a row, or else the variables. An unread default does not count."""
    settings = (s for s in run.settings if s.is_read is not False and is_setting_for(row, s))
    in_use = [s for s in settings if s.is_read or s.source is not Provenance.DEFAULT or run.notes.handed]
    listed = {setting.name for setting in run.settings if not setting.unknown}
    lost = [option for option in run.options if option.name not in listed and is_setting_for(row, option)]
    variables = [variable for variable in run.variables if is_setting_for(row, variable)]
    return [*preferring(in_use, lambda setting: bool(setting.is_read)), *lost] or variables


def is_setting_used(run: NotedRun, row: str) -> bool:
    """Whether a setting for it was seen to be read, or is more than a default."""
    return any(
        is_setting_for(row, one) and (one.is_read or one.source is not Provenance.DEFAULT) for one in run.settings
    )


def as_headlines(run: NotedRun, name: str, quantities: Iterable[Quantity]) -> list[Headline]:
    stated = (
        Headline(name=name, value=one.value, source=one.source, location=one.location, is_traced=False)
        for one in quantities
        if not one.unknown and (name != "dataset" or is_telling(str(one.value)))
    )
    return distinct(headline for headline in map(run.checked, stated) if not headline.unknown)


def is_setting_for(row: str, quantity: Quantity) -> bool:
    """By its name, unless its value is a configuration file: `--opt train.yml` names no optimiser."""
    is_config = row not in ("dataset", "data_path") and str(quantity.value).endswith(CONFIG_SUFFIXES)
    return is_named_for(row, quantity.name) and not is_config
