"""Reads YAML, JSON, TOML and INI files as plain data, with the line of each value. No tag is ever constructed."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

import yaml

from reprocheck.repo import ir
from reprocheck.repo.limits import DEEPEST_SETTINGS, MOST_SETTINGS, OverLimitError
from reprocheck.repo.text import UnreadableError

CONFIG_SUFFIXES = (".yaml", ".yml", ".json", ".toml", ".ini", ".cfg", ".conf")

_TOO_DEEP = "it is nested too deeply"
_FRAMING = (yaml.StreamStartEvent, yaml.StreamEndEvent, yaml.DocumentStartEvent, yaml.DocumentEndEvent)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS: dict[str, ir.Constant] = {"true": True, "false": False, "none": None, "null": None, "~": None, "": None}
_YAML_WORDS = _WORDS | {"yes": True, "on": True, "no": False, "off": False}
_INI_REMARK = re.compile(r"\s[#;]")
_INI_LINE = re.compile(r"\s*(?:\[(?P<section>[^\]]+)\]|(?P<key>[\w.-]+)\s*[=:]\s*(?P<value>.*))$")


@dataclass(frozen=True)
class Config:
    """A value in a configuration file."""

    at: ir.Site
    value: ir.Constant | list[Config] | dict[str, Config]


def scalar(written: str, words: dict[str, ir.Constant] = _WORDS) -> ir.Constant:
    """The constant that an unquoted word in a file or on a command line stands for."""
    if written.lower() in words:
        return words[written.lower()]
    for number in (int, float):
        try:
            return number(written)
        except ValueError:
            continue
    return written


def read_config(path: str, text: str) -> Config:
    suffix = PurePosixPath(path).suffix.lower()
    try:
        if suffix == ".toml":
            return _unplaced(tomllib.loads(text), ir.Site(path, 1, 1))
        if suffix in (".ini", ".cfg", ".conf"):
            return _ini(path, text)
        # JSON is YAML but for its tabs, and the YAML parser gives line numbers.
        return _Yaml(path).read(text.replace("\t", " "))
    except RecursionError as error:
        raise OverLimitError(_TOO_DEEP) from error
    except (yaml.YAMLError, ValueError) as error:
        # libyaml reads ahead, and may meet its own cap on nesting before we meet ours.
        if "nesting depth" in str(error):
            raise OverLimitError(_TOO_DEEP) from error
        raise UnreadableError("it is not a valid configuration file") from error


class _Yaml:
    """Builds the tree from the parser's events, so that it can stop at a cap, however much text is left."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._entries = 0
        self._anchors: dict[str, tuple[Config, int]] = {}

    def read(self, text: str) -> Config:
        self._events = (event for event in yaml.parse(text, _LOADER) if not isinstance(event, _FRAMING))
        documents = [self._config(event, 0) for event in self._events]
        if len(documents) > 1:
            raise ValueError("more than one document")
        return documents[0] if documents else Config(ir.Site(self._path, 1, 1), None)

    def _config(self, event: Any, depth: int) -> Config:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise ValueError("an alias with no anchor")
            config, entries = self._anchors[event.anchor]
            self._count(entries)
            return config
        if depth > DEEPEST_SETTINGS:
            raise OverLimitError(_TOO_DEEP)
        before, line = self._entries, event.start_mark.line + 1
        self._count(1)
        config = Config(ir.Site(self._path, line, line), self._value(event, depth + 1))
        if event.anchor:
            self._anchors[event.anchor] = config, self._entries - before
        return config

    def _value(self, event: Any, depth: int) -> ir.Constant | list[Config] | dict[str, Config]:
        if isinstance(event, yaml.ScalarEvent):
            return event.value if event.style else scalar(event.value, _YAML_WORDS)
        inside = takewhile(lambda inner: not isinstance(inner, yaml.CollectionEndEvent), self._events)
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._config(item, depth) for item in inside]
        entries = {self._key(key, depth): self._config(next(self._events), depth) for key in inside}
        merged = entries.pop("<<", None)
        return merged.value | entries if merged and isinstance(merged.value, dict) else entries

    def _key(self, event: Any, depth: int) -> str:
        if isinstance(event, yaml.ScalarEvent) and not event.anchor:
            return event.value
        return str(self._config(event, depth).value)

    def _count(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MOST_SETTINGS:
            raise OverLimitError(f"it has more than {MOST_SETTINGS:,} entries")


def _ini(path: str, text: str) -> Config:
    top: dict[str, Config] = {}
    section = top
    for number, line in enumerate(text.split("\n"), start=1):
        if entry := _INI_LINE.match(_INI_REMARK.split(line)[0].rstrip()):
            at = ir.Site(path, number, number)
            if entry["section"]:
                section = {}
                top[entry["section"]] = Config(at, section)
            else:
                section[entry["key"]] = Config(at, scalar(entry["value"].strip("\"'")))
    return Config(ir.Site(path, 1, 1), top)


def _unplaced(value: object, at: ir.Site) -> Config:
    if isinstance(value, dict):
        return Config(at, {key: _unplaced(item, at) for key, item in value.items()})
    if isinstance(value, list):
        return Config(at, [_unplaced(item, at) for item in value])
    return Config(at, value if isinstance(value, str | int | float) else None)
