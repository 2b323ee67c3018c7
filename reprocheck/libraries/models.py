"""Library models: the YAML that says which calls load, split, fit, score, save, monitor and search."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeVar

from reprocheck import rulebook
from reprocheck.engine.values import LibraryPath
from reprocheck.errors import InputError, first_fault
from reprocheck.libraries.recipes import RecipeModel

_M = TypeVar("_M")

_WILD = re.compile(r"[*?]|\[.*\]")
# The bundled models serve every audit of a process, so their caches of matches are capped.
_REMEMBERED = 1 << 16
_TRAINING_VERBS = ("fit", "run-trainer", "tune-trainer", "fit-module", "fit-described", "backward", "cross-validate")
# Verbs that a general form replaced. A user's own models may still have them.
_GENERALISED: dict[str, tuple[str, dict[str, Any]]] = {
    "invoke": ("call", {}),
    "partial": ("call", {"arguments": {"function": [0]}, "defaults": {"rest": True, "later": True}}),
    "read": ("same", {}),
    "order": ("operator", {}),
    "multiply": ("operator", {"defaults": {"symbol": "@"}}),
    "complement": ("operator", {"defaults": {"symbol": "~"}}),
    "mask": ("operator", {"defaults": {"symbol": "in"}}),
    "format": ("operator", {"defaults": {"symbol": "%"}}),
    "item-getter": ("operator", {"defaults": {"symbol": "[]", "later": True}}),
    "array": ("sequence", {"defaults": {"kind": "array"}}),
    "grid": ("sequence", {"defaults": {"kind": "grid"}}),
    "plateau": ("object", {"effect": "schedule"}),
    "dataclass-parser": ("object", {"arguments": {"classes": [0]}}),
}


@dataclass(frozen=True)
class Model:
    """One entry under `models:` in a file of `rules/libraries/`. `docs/library-models.md` describes the fields."""

    __pydantic_config__: ClassVar = {"extra": "forbid"}

    does: str
    calls: Sequence[str] = ()
    attributes: Sequence[str] = ()
    bases: Sequence[str] = ()
    arguments: Mapping[str, Sequence[int | str]] = field(default_factory=dict)
    defaults: Mapping[str, str | bool] = field(default_factory=dict)
    parts: Sequence[Literal["train", "validation", "test"]] = ()
    effect: Literal["checkpoint", "stop", "schedule", "setting", "threshold"] | None = None
    learns: Literal["preprocessing", "feature-selection", "resampling", "settings"] | None = None
    hooks: Sequence[str] = ()


@dataclass(frozen=True)
class FieldModel(Model):
    """One entry under `fields:`. It says what a call does to columns, labels, series and links."""

    does: Literal[
        "keeps", "drops", "routes", "joins", "splits", "shuffles", "filters", "lags", "summarises", "ranks", "matches",
        "compares", "propagates", "splits-links", "unlinks", "looks-up", "recurs",
    ]  # fmt: skip


@dataclass(frozen=True)
class _File:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    library: str
    models: Sequence[Model] = ()
    recipe: Sequence[RecipeModel] = ()
    fields: Sequence[FieldModel] = ()


class Patterns(Generic[_M]):
    """`torch.save` matches every path that ends in `save` and has `torch` before it. The longest pattern wins."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[tuple[list[str], _M]]] = defaultdict(list)
        # Each with the longest text that a name must have, which rules out most without compiling them.
        self._wildcards: list[tuple[str, tuple[list[str], _M]]] = []
        self._ending_in = lru_cache(_REMEMBERED)(self._entries_ending_in)
        self.match = lru_cache(_REMEMBERED)(self._match)

    def add(self, pattern: str, model: _M) -> None:
        parts = pattern.split(".")
        if _is_wild(parts[-1]):
            self._wildcards.insert(0, (max(_WILD.split(parts[-1]), key=len), (parts, model)))
        else:
            self._by_name[parts[-1]].insert(0, (parts, model))

    def _match(self, path: LibraryPath) -> _M | None:
        fitting = (entry for entry in self._ending_in(path[-1]) if _leads_up(entry[0], path))
        return max(fitting, key=lambda entry: len(entry[0]), default=(None, None))[1]

    def _entries_ending_in(self, name: str) -> list[tuple[list[str], _M]]:
        wild = [entry for text, entry in self._wildcards if text in name and fnmatchcase(name, entry[0][-1])]
        return self._by_name.get(name, []) + ([] if name.startswith("__") else wild)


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

    def __init__(self, verbs: Collection[str], folder: Path | None = None) -> None:
        self.calls: Patterns[Model] = Patterns()
        self.attributes: Patterns[Model] = Patterns()
        files = (file for file in rulebook.read_folder(folder) if not rulebook.is_pack(file[1])) if folder else ()
        self._given = [validated(name, content, verbs) for name, content in files]
        self._bases: dict[tuple[tuple[LibraryPath, ...], str], Model | None] = {}
        self._dataset_bases: Patterns[Model] = Patterns()
        bundled = (Model(**entry) for entry in _bundled("libraries", "models"))
        for model in (*bundled, *(model for file in self._given for model in file.models)):
            for pattern in model.calls:
                self.calls.add(pattern, model)
            for pattern in model.attributes:
                self.attributes.add(pattern, model)
            for pattern in model.bases:
                self._dataset_bases.add(pattern, model)

    @cached_property
    def recipe(self) -> Patterns[RecipeModel]:
        patterns: Patterns[RecipeModel] = Patterns()
        bundled = (RecipeModel(**entry) for entry in _bundled("libraries/recipes", "recipe"))
        for model in (*bundled, *(model for file in self._given for model in file.recipe)):
            for pattern in model.calls:
                patterns.add(pattern, model)
        return patterns

    @cached_property
    def fields(self) -> Patterns[FieldModel]:
        patterns: Patterns[FieldModel] = Patterns()
        bundled = (FieldModel(**entry) for entry in _bundled("libraries/fields", "fields"))
        for model in (*bundled, *(model for file in self._given for model in file.fields)):
            for pattern in model.calls:
                patterns.add(pattern, model)
        return patterns

    def does(self, path: LibraryPath) -> str | None:
        model = self.calls.match(path)
        return model.does if model else None

    def of_base(self, bases: tuple[LibraryPath, ...], verb: str) -> Model | None:
        """The first model with this verb among those of some classes."""
        if (bases, verb) not in self._bases:
            models = filter(None, map(self.calls.match, bases))
            self._bases[bases, verb] = next((model for model in models if model.does == verb), None)
        return self._bases[bases, verb]

    def is_dataset(self, bases: tuple[LibraryPath, ...]) -> bool:
        return any(self._dataset_bases.match(path) for path in bases)

    def trains(self, path: LibraryPath) -> bool:
        """Whether a call changes a model's weights."""
        model, step = self.calls.match(path), self.recipe.match(path)
        is_fit = model is not None and model.does in _TRAINING_VERBS and not model.learns
        return is_fit or (step is not None and step.part == "training")

    def makes_optimiser(self, path: LibraryPath) -> bool:
        model = self.recipe.match(path)
        return model is not None and model.part == "optimiser"


def _bundled(folder: str, section: str) -> Iterator[dict[str, Any]]:
    """A test validates these, so that no audit waits for it."""
    for name in rulebook.names_in(folder):
        yield from rulebook.load(name)[section]


def validated(name: str, content: object, verbs: Collection[str]) -> _File:
    from pydantic import TypeAdapter, ValidationError

    try:
        file = TypeAdapter(_File).validate_python(content)
    except ValidationError as error:
        raise InputError(f"{name} is not a library model ({first_fault(error)}); correct it") from error
    models = [_generalised(model) for model in file.models]
    if unknown := next((model.does for model in models if model.does not in verbs), None):
        raise InputError(f"{name} has `does: {unknown}`; use one of {', '.join(sorted(verbs))}")
    return replace(file, models=models)


def _generalised(model: Model) -> Model:
    if model.does == "field":
        places = {"function": model.arguments.get("factory", ()), "otherwise": model.arguments.get("default", ())}
        return replace(model, does="call", arguments=places)
    verb, fields = _GENERALISED.get(model.does, (model.does, {}))
    return replace(model, does=verb, **fields)
