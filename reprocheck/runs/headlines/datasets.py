"""Says which dataset a run uses."""

import posixpath
from itertools import takewhile

from reprocheck.cues import spaced
from reprocheck.engine.sources import Source
from reprocheck.records.run import Headline, Provenance, Quantity
from reprocheck.runs.headlines.candidates import NotedRun, distinct, preferring, remarked
from reprocheck.runs.headlines.named import as_headlines, is_setting_for, named_values, settings_for
from reprocheck.runs.headlines.traced import parts_in_use
from reprocheck.runs.names import CUES, is_telling, names_class
from reprocheck.runs.notes import Made

_MOST_FILES = 2


def datasets_of(run: NotedRun, traced: list[Headline]) -> list[Headline]:
    """The name that a library is given, or else a setting's. Failing both: where the data is, and its class."""
    in_use = [made for group in parts_in_use(run, "dataset") for made in group]
    own = [made for made in in_use if made.is_own]
    classes = [headline for headline in traced if any(made.name == headline.value for made in own)]
    given = [headline for headline in traced if headline not in classes and is_telling(str(headline.value))]
    named = named_values(run, "dataset", "dataset", _MOST_FILES)
    if any(is_telling(one.value) for one in classes):
        # Beside a dataset, `--env` names something else, such as a plotting server's page.
        pages = {one.value for one in settings_for(run, "dataset") if one.name == "env"}
        named = [headline for headline in named if headline.value not in pages]
    # `type: PairedImages` chooses the class that reads the data.
    types = {setting.value for setting in run.settings if names_class(setting.name)}
    readers = [one for one in named if one.value in types and CUES.has("holds_rows", spaced(str(one.value)))]
    classes, named = classes + readers, [headline for headline in named if headline not in readers]
    named = preferring(named, lambda headline: headline.value not in types)
    named = named if len(named) == 1 else []
    has_subset = any(made.gives.get("subset") for made in in_use)
    if names := [headline for headline in given if has_subset or "/" not in str(headline.value)] or named + given:
        passed = [value for made in in_use for value in made.arguments.values() if isinstance(value, Source)]
        texts = {run.resolver.source(value).value for value in passed}
        return distinct(names + [headline for headline in named if headline.value in texts])
    return _places(run, own if classes else []) + _reading_classes(run, classes, own)


def _places(run: NotedRun, own: list[Made]) -> list[Headline]:
    """Where the data is: by the arguments of the repository's `own` datasets, or else by a setting or a file."""
    arguments = (
        Quantity(name=key, **run.resolver.fields(value))
        for made in own
        for key, value in made.arguments.items()
        if CUES.has("locates_data", spaced(key)) and not CUES.has("shapes_data", spaced(key))
    )
    places = [p for p in as_headlines(run, "dataset", arguments) if not CUES.has("not_training_rows", _stem(p))]
    places = preferring(places, lambda place: "/" not in str(place.value))
    if run.may_train and not places:
        places = (
            named_values(run, "dataset", "data_path", _MOST_FILES)
            or named_values(run, "dataset", "task")
            or _files(run)
        )
    return places[:_MOST_FILES]


def _reading_classes(run: NotedRun, classes: list[Headline], own: list[Made]) -> list[Headline]:
    """The classes whose names say which data they read."""
    telling = (one for one in classes if is_telling(one.value) and not CUES.has("not_of_training", _stem(one)))
    wrappers = {made.name for made in own if made.only_wraps}
    is_left_open = any(one.unknown for one in run.options if is_setting_for("dataset", one))
    readers = distinct(one for one in telling if one.value not in wrappers and not is_left_open)
    return [remarked(one, "the class that reads the data") for one in readers]


def _files(run: NotedRun) -> list[Headline]:
    """The data files that the run reads. One among many, or beside a setting for the data, may be a side table."""
    written = {file.path for file in run.files if file.action == "writes"}
    read = (
        Quantity(name="", value=file.path, source=Provenance.CODE, location=file.location)
        for file in run.files
        if file.action == "reads" and file.is_sure and file.path not in written and _may_hold_rows(file.path)
    )
    found = as_headlines(run, "dataset", read)
    for_training = [headline for headline in found if CUES.has("training_script", spaced(str(headline.value)))]
    if for_training or not found:
        return for_training
    settings = (*settings_for(run, "data_path"), *settings_for(run, "dataset"))
    if not all(str(setting.value) in str(found[0].value) for setting in settings):
        return []
    if len(found) <= _MOST_FILES:
        return found[:1]
    levels = zip(*(str(headline.value).split("/")[:-1] for headline in found), strict=False)
    folder = "/".join(names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels))
    shared = found[0].model_copy(update={"value": folder, "remark": f"the folder of {len(found)} data files"})
    return [shared] if is_telling(folder) else []


def _stem(place: Headline) -> str:
    return spaced(posixpath.basename(str(place.value).rstrip("/")))


def _may_hold_rows(path: str) -> bool:
    suffix = posixpath.splitext(path)[1][1:]
    return CUES.is_all_of("data_file", suffix) and not CUES.has("not_training_rows", spaced(path))
