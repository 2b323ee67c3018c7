"""Reads the scores in a tree of JSON."""

from collections.abc import Iterator

from reprocheck.cues import spaced
from reprocheck.inventory.outputs.measurements import (
    CUES,
    LONGEST_LABEL,
    Measurement,
    Number,
    is_no_score,
    is_score,
    measure_of,
    number_in,
)
from reprocheck.repo import ir
from reprocheck.repo.configs import Config


def in_tree(
    config: Config, keys: tuple[str, ...] = (), beside: tuple[str, ...] = (), record: str = ""
) -> Iterator[Measurement]:
    """A score is labelled by the keys above it, and by the text and the seed beside it in each object."""
    if isinstance(config.value, dict):
        names = " | ".join(filter(None, (_name(key, child.value) for key, child in config.value.items())))
        for key, child in config.value.items():
            yield from in_tree(child, (*keys, key), (names[:LONGEST_LABEL], *beside), f"{record}/{keys[-1:]}")
    elif isinstance(config.value, list):
        for index, child in enumerate(config.value):
            if isinstance(child.value, dict):
                yield from in_tree(child, keys, beside, f"{record}/{index}")
            elif CUES.has("repeat", spaced(" ".join(keys))):
                yield from in_tree(child, keys, (f"run {index}", *beside), record)
    elif keys and (number := _score(config.value)) and not is_no_score(" ".join(keys)):
        measure = measure_of(*reversed(keys), *beside[:1])
        if measure.metric or not CUES.has("setting_column", spaced(keys[-1])):
            is_final = not CUES.has("in_progress", spaced(" ".join(keys)))
            yield Measurement(
                number,
                measure,
                (" | ".join((*keys, *beside[:1])), "", *beside[1:]),
                config.at,
                (record,),
                is_final=is_final,
            )


def _name(key: str, value: object) -> str | None:
    if isinstance(value, str):
        return None if is_score(value) else value
    return f"{key} {value}" if isinstance(value, int) and CUES.is_all_of("repeat", key) else None


def _score(value: ir.Constant) -> Number | None:
    """Python writes `NaN` into JSON for a run that failed, and a formatted score as a string."""
    return number_in(str(value)) if isinstance(value, float) or (isinstance(value, str) and is_score(value)) else None
