"""Reads the YAML that ships in `rules/`, and that in a user's own folder."""

from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from reprocheck.records import InputError

_PACKAGE = "reprocheck_rules"


def text(name: str) -> str:
    return resources.files(_PACKAGE).joinpath(name).read_text(encoding="utf-8")


def parse(content: str) -> Any:
    return yaml.load(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def load(name: str) -> Any:
    """The contents of one file, such as `libraries/keras.yaml`. They are shared, so never change them."""
    return parse(text(name))


def names_in(folder: str) -> list[str]:
    files = resources.files(_PACKAGE).joinpath(folder).iterdir()
    return sorted(f"{folder}/{file.name}" for file in files if file.name.endswith(".yaml"))


def read_folder(folder: Path) -> list[tuple[str, Any]]:
    files = sorted(file for file in folder.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        fault = "holds no YAML file" if folder.is_dir() else "is not a folder"
        raise InputError(f"{folder} {fault}; give --rules a folder of library models or Semgrep packs")
    return [(str(file), read_file(file)) for file in files]


def read_file(file: Path) -> Any:
    try:
        return parse(file.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise InputError(f"{file} is not readable YAML ({' '.join(str(error).split())}); correct it") from error


def is_pack(content: object) -> bool:
    """Whether a file is a Semgrep pack, and not a library model."""
    return isinstance(content, dict) and "rules" in content
