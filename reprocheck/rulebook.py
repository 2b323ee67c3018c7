"""Reads the YAML that ships in `rules/`, and that in a user's own folder."""

from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from reprocheck.records import InputError

_PACKAGE = "reprocheck_rules"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_MERGE = "<<"
_RESOLVER = yaml.resolver.Resolver()


def text(name: str) -> str:
    return resources.files(_PACKAGE).joinpath(name).read_text(encoding="utf-8")


def parse(content: str) -> Any:
    return yaml.load(content, _Loader)


@cache
def load(name: str) -> Any:
    """The contents of one file, such as `libraries/keras.yaml`. They are shared, so never change them."""
    events = yaml.parse(text(name), _Loader)
    return _built(next(event for event in events if isinstance(event, yaml.NodeEvent)), events, {})


def _built(event: Any, events: Iterator[Any], anchors: dict[str | None, Any]) -> Any:
    """What `parse` makes of a file that has no tags, in a third of the time. Every scan waits for this."""
    if type(event) is yaml.AliasEvent:
        return anchors[event.anchor]
    if type(event) is yaml.ScalarEvent:
        made = event.value if event.style else _plain(event.value)
    else:
        items = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            items.append(_built(inner, events, anchors))
        made = items if type(event) is yaml.SequenceStartEvent else _mapping(items)
    anchors[event.anchor] = made
    return made


def _mapping(items: list[Any]) -> dict[Any, Any]:
    own = dict(zip(items[::2], items[1::2], strict=True))
    merged = own.pop(_MERGE, [])
    bases = merged if isinstance(merged, list) else [merged]
    return dict(ChainMap(own, *bases)) if bases else own


@cache
def _plain(word: str) -> Any:
    tag = _RESOLVER.resolve(yaml.ScalarNode, word, (True, False))  # type: ignore[no-untyped-call]
    return word if tag == _RESOLVER.DEFAULT_SCALAR_TAG or word == _MERGE else parse(word)


def names_in(folder: str) -> list[str]:
    files = resources.files(_PACKAGE).joinpath(folder).iterdir()
    return sorted(f"{folder}/{file.name}" for file in files if file.name.endswith(".yaml"))


def files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))


def read_folder(folder: Path) -> list[tuple[str, Any]]:
    files = files_in(folder)
    if not files:
        fault = "holds no YAML file" if folder.is_dir() else "is not a folder"
        raise InputError(f"{folder} {fault}; give --rules a folder of library models or Semgrep packs")
    return [(str(file), read_file(file)) for file in files]


def read_file(file: Path) -> Any:
    try:
        return parse(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise InputError(f"{file} is not readable YAML ({' '.join(str(error).split())}); correct it") from error


def is_pack(content: object) -> bool:
    """Whether a file is a Semgrep pack, and not a library model."""
    return isinstance(content, dict) and "rules" in content
