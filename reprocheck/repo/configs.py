"""Reads YAML, JSON, TOML and INI files as plain data, with the line of each value. No tag is ever constructed."""

from __future__ import annotations

import configparser
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any

import yaml
from tree_sitter import Node

from reprocheck.repo import ir, syntax
from reprocheck.repo.limits import DEEPEST_SETTINGS, MOST_SETTINGS, OverLimitError
from reprocheck.repo.text import UnreadableError

CONFIG_SUFFIXES = (".yaml", ".yml", ".json", ".toml", ".ini", ".cfg", ".conf")

_TOO_DEEP = "it is nested too deeply"
_TOO_MANY = f"it has more than {MOST_SETTINGS:,} entries"
_FRAMING = (yaml.StreamStartEvent, yaml.StreamEndEvent, yaml.DocumentStartEvent, yaml.DocumentEndEvent)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS: dict[str, ir.Constant] = {"true": True, "false": False, "none": None, "null": None, "~": None, "": None}
_YAML_WORDS = _WORDS | {"yes": True, "on": True, "no": False, "off": False}
_JSON_LINES = re.compile(r"[]}] *\n[\[{]")
# Programs that allow comments in JSON strip them before they parse it.
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//.*')
_INI_ENTRY = re.compile(r"\[[^]]+\]|[\w.-]+\s*[=:]")
# The section of the keys that come before any other. No file can name it.
_INI_TOP = "\r"

# The keys and positions that lead to a value.
_Route = tuple[str | int, ...]


class InvalidConfigError(UnreadableError):
    """The file is meant to hold settings, and breaks the rules of its format."""


@dataclass(frozen=True)
class Config:
    """A value in a configuration file."""

    at: ir.Site
    value: ir.Constant | list[Config] | dict[str, Config]


def scalar(written: str, words: dict[str, ir.Constant] = _WORDS) -> ir.Constant:
    """The constant that an unquoted word in a file or on a command line stands for."""
    return words[written.lower()] if written.lower() in words else _number(written)


@lru_cache(maxsize=1 << 12)
def _number(written: str) -> ir.Constant:
    """The word itself, if it is none. A sweep's thousands of commands have the same few words."""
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
            return _Toml(path, text).read()
        if suffix in (".ini", ".cfg", ".conf"):
            return _ini(path, text)
        if suffix == ".json" and "//" in text:
            text = _STRING_OR_COMMENT.sub(r"\1", text)
        # JSON is YAML but for its tabs, and the YAML parser gives line numbers.
        return _Yaml(path).read(text.replace("\t", " "))
    except RecursionError as error:
        raise OverLimitError(_TOO_DEEP) from error
    except (yaml.YAMLError, configparser.Error, ValueError) as error:
        # libyaml reads ahead, and may meet its own cap on nesting before we meet ours.
        if "nesting depth" in str(error):
            raise OverLimitError(_TOO_DEEP) from error
        if suffix == ".json" and _JSON_LINES.search(text):
            raise UnreadableError("it holds rows of data, one on each line") from error
        raise InvalidConfigError("it is not a valid configuration file") from error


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
        pairs = [(self._key(key, depth), self._config(next(self._events), depth)) for key in inside]
        merged: dict[str, Config] = {}
        for source in (config for key, config in pairs if key == "<<"):
            # Of `<<: [*a, *b]`, the first to give a key wins.
            for mapping in reversed(source.value) if isinstance(source.value, list) else [source]:
                if not isinstance(mapping.value, dict):
                    raise ValueError("only mappings can be merged")
                merged |= mapping.value
        return merged | {key: config for key, config in pairs if key != "<<"}

    def _key(self, event: Any, depth: int) -> str:
        if isinstance(event, yaml.ScalarEvent) and not event.anchor:
            return event.value
        return str(self._config(event, depth).value)

    def _count(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MOST_SETTINGS:
            raise OverLimitError(_TOO_MANY)


class _Toml:
    """Takes the values from `tomllib`, which keeps no lines, and their lines from the syntax tree."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = text
        self._lines: dict[_Route, int] = {}
        self._tables_in: Counter[_Route] = Counter()

    def read(self) -> Config:
        data = tomllib.loads(self._text)
        self._place(syntax.parse("toml", self._text), ())
        return self._config(data, (), 1)

    def _place(self, node: Node, route: _Route) -> None:
        parts = syntax.children(node)
        if node.type in ("pair", "table", "table_array_element"):
            keys = _toml_keys(syntax.text(parts.pop(0)))
            for count, key in enumerate(keys, start=1):
                route = (*route, key)
                self._lines.setdefault(route, node.start_point[0] + 1)
                if node.type == "table_array_element" and count == len(keys):
                    self._tables_in[route] += 1
                if route in self._tables_in:
                    route = (*route, self._tables_in[route] - 1)
        self._lines.setdefault(route, node.start_point[0] + 1)
        for index, part in enumerate(parts):
            self._place(part, (*route, index) if node.type == "array" else route)

    def _config(self, value: object, route: _Route, outer_line: int) -> Config:
        if len(route) > DEEPEST_SETTINGS:
            raise OverLimitError(_TOO_DEEP)
        line = self._lines.get(route, outer_line)
        at = ir.Site(self._path, line, line)
        if isinstance(value, dict):
            return Config(at, {key: self._config(item, (*route, key), line) for key, item in value.items()})
        if isinstance(value, list):
            return Config(at, [self._config(item, (*route, index), line) for index, item in enumerate(value)])
        return Config(at, value if isinstance(value, str | int | float) else None)


def _toml_keys(dotted: str) -> list[str]:
    keys: list[str] = []
    table = tomllib.loads(f"{dotted} = {{}}")
    while table:
        key, table = table.popitem()
        if len(keys) > DEEPEST_SETTINGS:
            raise OverLimitError(_TOO_DEEP)
        keys.append(key)
    return keys


def _ini(path: str, text: str) -> Config:
    """As ConfigParser reads it, but keys keep their case, and a remark may follow a value.

    A file that does not open with a section is some other program's, and only its lines of `key = value` count.
    """
    lines = text.split("\n")
    opening = next((line for line in map(str.strip, lines) if line and not line.startswith(("#", ";"))), "")
    if not opening.startswith("["):
        lines = [line if _INI_ENTRY.match(line) else "" for line in map(str.strip, lines)]
    parser = _NumberedParser(lines)
    top = parser.entries(_INI_TOP, path)
    defaults = parser.entries(configparser.DEFAULTSECT, path) if parser.has_section(configparser.DEFAULTSECT) else {}
    if len(defaults) * len(parser) > MOST_SETTINGS:
        raise OverLimitError(_TOO_MANY)
    for name, line in parser.section_lines.items():
        top[name] = Config(ir.Site(path, line, line), defaults | parser.entries(name, path))
    return Config(ir.Site(path, 1, 1), top)


class _NumberedParser(configparser.RawConfigParser):
    """Notes the line that is being read as each section and key is met. `[DEFAULT]` is left an ordinary section."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__(strict=False, inline_comment_prefixes=("#", ";"), default_section="\n")
        self.section_lines: dict[str, int] = {}
        self._line = 0
        self.read_file(self._counted(lines))

    def optionxform(self, optionstr: str) -> str:
        return f"{self._line} {optionstr}"

    def entries(self, section: str, path: str) -> dict[str, Config]:
        numbered = ((*key.split(" ", 1), value) for key, value in self.items(section))
        return {
            key: Config(ir.Site(path, int(line), int(line)), scalar(value.strip("\"'")))
            for line, key, value in numbered
        }

    def _counted(self, lines: list[str]) -> Iterator[str]:
        yield f"[{_INI_TOP}]"
        for self._line, line in enumerate(lines, start=1):
            if self._line > MOST_SETTINGS:
                raise OverLimitError(f"it has more than {MOST_SETTINGS:,} lines")
            yield line
            header = self.SECTCRE.match(re.split(r"\s[#;]", line)[0].strip())
            if header and self.has_section(header["header"]):
                self.section_lines.setdefault(header["header"], self._line)
