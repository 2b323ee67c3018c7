"""Library models: the YAML that says which calls load, split, fit, score, save, monitor and search."""

from collections import defaultdict
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, ValidationError

from reprocheck import rulebook
from reprocheck.flow.values import Call, LibraryPath, Value
from reprocheck.records import InputError


class Model(BaseModel):
    """One entry of a file in `rules/libraries/`. `docs/library-models.md` describes the fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    does: str
    calls: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    arguments: dict[str, tuple[int | str, ...]] = {}
    defaults: dict[str, str | bool] = {}
    parts: tuple[Literal["train", "validation", "test"], ...] = ()
    effect: Literal["checkpoint", "stop", "schedule"] | None = None
    learns: Literal["preprocessing", "feature-selection", "resampling", "settings"] | None = None
    hooks: tuple[str, ...] = ()

    def argument(self, call: Call, purpose: str) -> Value | None:
        return call.get(*self.arguments.get(purpose, ()))


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    library: str
    models: list[Model]


_Entry: TypeAlias = tuple[list[str], Model]


class _Patterns:
    """`torch.save` matches every path that ends in `save` and has `torch` before it. The longest pattern wins."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[_Entry]] = defaultdict(list)
        self._wildcards: list[_Entry] = []
        self._candidates: dict[str, list[_Entry]] = {}
        self._matches: dict[LibraryPath, Model | None] = {}

    def add(self, pattern: str, model: Model) -> None:
        parts = pattern.split(".")
        (self._wildcards if _is_wild(parts[-1]) else self._by_name[parts[-1]]).insert(0, (parts, model))

    def match(self, path: LibraryPath) -> Model | None:
        if path not in self._matches:
            fitting = (entry for entry in self._ending_in(path[-1]) if _leads_up(entry[0], path))
            self._matches[path] = max(fitting, key=lambda entry: len(entry[0]), default=(None, None))[1]
        return self._matches[path]

    def _ending_in(self, name: str) -> list[_Entry]:
        if name not in self._candidates:
            wild = [entry for entry in self._wildcards if fnmatchcase(name, entry[0][-1])]
            self._candidates[name] = self._by_name[name] + wild
        return self._candidates[name]


def _is_wild(part: str) -> bool:
    return "*" in part or "?" in part


def _leads_up(pattern: list[str], path: LibraryPath) -> bool:
    """Whether the parts before the pattern's last are among those before the path's last, in order."""
    rest = iter(path[:-1])
    return all(
        any(fnmatchcase(name, part) for name in rest) if _is_wild(part) else part in rest for part in pattern[:-1]
    )


class Models:
    """The bundled models, then those in a user's own folder, which win a tie."""

    def __init__(self, behaviours: Collection[str], folder: Path | None = None) -> None:
        self.calls = _Patterns()
        self.attributes = _Patterns()
        bundled = ((name, rulebook.load(name)) for name in rulebook.names_in("libraries"))
        given = [file for file in rulebook.read_folder(folder) if not rulebook.is_pack(file[1])] if folder else []
        for name, content in (*bundled, *given):
            for model in _validated(name, content, behaviours):
                for pattern in model.calls:
                    self.calls.add(pattern, model)
                for pattern in model.attributes:
                    self.attributes.add(pattern, model)

    def does(self, path: LibraryPath) -> str | None:
        model = self.calls.match(path)
        return model.does if model else None


def _validated(name: str, content: object, behaviours: Collection[str]) -> list[Model]:
    try:
        models = _File.model_validate(content).models
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "top level"
        raise InputError(f"{name} is not a library model ({place}: {fault['msg']}); correct it") from error
    for model in models:
        if model.does not in behaviours:
            raise InputError(f"{name} has `does: {model.does}`; use one of {', '.join(sorted(behaviours))}")
    return models
