"""Reads the packages that a file declares: a list of requirements, a manifest, a lock file or install commands."""

import json
import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from reprocheck.repo import ir
from reprocheck.repo.configs import Config, read_config
from reprocheck.repo.text import UnreadableError

_NAME = r"[A-Za-z][\w.-]*"
# What pip would refuse: conda's `channel::numpy=1.26=py311`, R's `survey (>= 4.2),` and an author's `torch 1.4`.
_LOOSE = re.compile(rf"(?:\S+::)?({_NAME})(?:\[[^]]*\])?\s*(?:(?:==?|@|(?<=\s))\s*v?(\d[^\s,=]*)|[<>~!=(,;@]|$)")
_EGG = re.compile(rf"[#&]egg=({_NAME})")
_WHEEL = re.compile(r"(?:^|/)(\w+)-\d[^/]*\.whl$")
_REMARK = re.compile(r"(?:^|\s)#.*|\s--hash.*|\\$")
_QUOTED = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'")
_LISTING_KEY = re.compile(r"depend|require|^pip$", re.IGNORECASE)
_IN_SESSION = re.compile(r"\b([A-Za-z][A-Za-z\d.]{0,60})_\d+\.\d")
_INSTALL_COMMAND = re.compile(r"(?:pip3?|conda|mamba) install( (?:.*\\\n)*.*)")
_IN_DESCRIPTION = re.compile(r"^(?:Depends|Imports|Suggests|LinkingTo):(.*(?:\n[ \t].*)*)", re.MULTILINE)
_LONGEST_REQUIREMENT = 2000


class Dependency(NamedTuple):
    """It `is_pinned` when it has an exact version, or comes from a wheel or a revision."""

    name: str
    is_pinned: bool


@lru_cache(maxsize=256)
def declared_in(path: str, text: str) -> tuple[Dependency, ...]:
    """A file that is not valid in the format of its name is read as a plain list."""
    try:
        return tuple(_by_format(path, text))
    except (UnreadableError, ValueError, RecursionError):
        return tuple(_parsed(text.split("\n")))


def required_by(setup: ir.Module) -> Iterator[Dependency]:
    """What a `setup.py` lists under a name such as `install_requires`. Its other strings name the project itself."""
    assigned = {ir.dotted(node.targets[0]): node.value for node in setup.nodes if isinstance(node, ir.Assign)}
    given = [node.value for node in setup.nodes if isinstance(node, ir.Keyword) and _LISTING_KEY.search(node.name)]
    named = (assigned.get(node.name) for node in ir.walk(tuple(given)) if isinstance(node, ir.Name))
    values = ir.walk((*given, *filter(None, named)))
    return _parsed(node.value for node in values if isinstance(node, ir.Const) and isinstance(node.value, str))


def _by_format(path: str, text: str) -> Iterable[Dependency]:
    name = posixpath.basename(path).lower()
    if "attached base packages" in text or "other attached packages" in text:
        return (Dependency(package, True) for package in _IN_SESSION.findall(text))
    if name.endswith(".lock"):
        return _locked(json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text))
    if name == "pipfile":
        return _listed([table for key, table in tomllib.loads(text).items() if "packages" in key], is_listing=True)
    if name.endswith(".toml"):
        return _listed(tomllib.loads(text))
    if name.endswith((".yml", ".yaml", ".cfg")):
        data = _plain(read_config(path, text))
        return _listed(data) if isinstance(data, dict) else _parsed(text.split("\n"))
    if name.endswith((".md", ".rst", ".sh", ".def")) or re.search("^readme|^singularity|dockerfile", name):
        commands = " ".join(_INSTALL_COMMAND.findall(text))
        return _parsed(word.strip("`'\";,.") for word in commands.split() if not word.startswith("-"))
    if name == "description":
        return _parsed(",".join(_IN_DESCRIPTION.findall(text)).split(","))
    if name.endswith((".py", ".r", ".jl")):
        return _parsed(map("".join, _QUOTED.findall(text)))
    return _parsed(text.split("\n"))


def _parsed(requirements: Iterable[str]) -> Iterator[Dependency]:
    cleaned = (_REMARK.sub("", written[:_LONGEST_REQUIREMENT]).strip("- \t\n") for written in requirements)
    return filter(None, map(_dependency, filter(None, cleaned)))


def _dependency(written: str) -> Dependency | None:
    # Imported here, since a scan for leakage alone reads no requirements.
    from packaging.requirements import InvalidRequirement, Requirement

    if wheel := _WHEEL.search(written):
        return Dependency(wheel[1], True)
    if egg := _EGG.search(written):
        return Dependency(egg[1], _names_revision(written))
    try:
        requirement = Requirement(written)
    except InvalidRequirement:
        loose = _LOOSE.match(written)
        return Dependency(loose[1], bool(loose[2]) and "*" not in loose[2]) if loose else None
    is_exact = any(each.operator in ("==", "===") and "*" not in each.version for each in requirement.specifier)
    return Dependency(requirement.name, is_exact or _names_revision(requirement.url or ""))


def _names_revision(address: str) -> bool:
    return "git+" in address and "@" in address.rpartition("/")[2]


def _listed(data: object, is_listing: bool = False) -> Iterator[Dependency]:
    """What stands under a key such as `dependencies`: lists of requirements, or tables of names and versions."""
    if isinstance(data, str) and is_listing:
        yield from _parsed(data.split("\n"))
    elif isinstance(data, list):
        yield from (found for item in data for found in _listed(item, is_listing))
    elif isinstance(data, dict):
        for key, value in data.items():
            version = value.get("version", "") if isinstance(value, dict) else value
            if is_listing and isinstance(version, str) and "\n" not in version:
                yield Dependency(key, bool(re.fullmatch(r"=*\d[^*]*", version)))
            else:
                yield from _listed(value, is_listing or bool(_LISTING_KEY.search(key)))


def _locked(data: object, key: str = "") -> Iterator[Dependency]:
    """Each record with a version. Poetry and uv give it a `name`, and Pipenv and renv file it under one."""
    if isinstance(data, list):
        yield from (found for item in data for found in _locked(item))
    elif isinstance(data, dict):
        if (name := data.get("name", key)) and (data.get("version") or data.get("Version")):
            yield Dependency(str(name), True)
        else:
            yield from (found for inner, value in data.items() for found in _locked(value, inner))


def _plain(config: Config) -> object:
    if isinstance(config.value, dict):
        return {key: _plain(item) for key, item in config.value.items()}
    return [*map(_plain, config.value)] if isinstance(config.value, list) else config.value
