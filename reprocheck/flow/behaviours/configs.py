"""Libraries that read trees of settings from files: yacs, OmegaConf, mmcv and Hydra."""

import posixpath
from itertools import pairwise

from reprocheck.flow import modules, settings
from reprocheck.flow.behaviours.dispatch import Use, behaviour
from reprocheck.flow.heap import items_of
from reprocheck.flow.run import Run
from reprocheck.flow.values import (
    NONE,
    UNKNOWN,
    Call,
    Kind,
    Native,
    Object,
    Value,
    join_all,
    reference,
)
from reprocheck.repo.configs import CONFIG_SUFFIXES


@behaviour("config")
def _config(run: Run, use: Use) -> Value:
    """A new tree of settings, such as a yacs node."""
    made = settings.new_settings(run, use.call.at)
    made.libraries = (use.path,)
    for source in use.call.first.objects:
        settings.overlay(run, made, source)
    return reference(made)


@behaviour("merge-config")
def _merge_config(run: Run, use: Use) -> Value:
    """Later arguments, each a tree of settings or the path of one, are merged into the first."""
    base, *others = use.call.positional or [UNKNOWN]
    for other in others:
        tree = other if other.objects else settings.read_file(run, other, use.call.at, CONFIG_SUFFIXES) or UNKNOWN
        for holder in base.objects:
            for source in tree.objects:
                if source.kind is Kind.MAPPING:
                    settings.overlay(run, holder, source)
    return base


@behaviour("override-config")
def _override_config(run: Run, use: Use) -> Value:
    """yacs's `KEY VALUE` pairs at the end of a command."""
    words = run.scenario.command.arguments if run.scenario.command else ()
    pairs = [(key, [value]) for key, value in pairwise(words) if key[:1].isupper()]
    for tree in use.call.first.objects:
        settings.apply_overrides(run, tree, pairs)
    return NONE


@behaviour("load-python-config")
def _load_python_config(run: Run, use: Use) -> Value:
    """An mmcv config: a Python file of assignments that may extend others through `_base_`."""
    path = settings.config_path(run, use.call.first, use.call.at, (".py",))
    if path not in run.codebase.modules:
        return settings.read_file(run, use.call.first, use.call.at, CONFIG_SUFFIXES) or UNKNOWN
    made = settings.new_settings(run, use.call.at)
    _merge_python(run, made, str(path), set())
    return reference(made)


def _merge_python(run: Run, tree: Object, path: str, seen: set[str]) -> None:
    seen.add(path)
    scope = modules.load(run, path)
    bases = scope.cells.get("_base_", UNKNOWN)
    for text in (text for base in items_of(bases) or [bases] for text in base.texts):
        if (found := run.codebase.paths.find(text, path)) and found not in seen:
            _merge_python(run, tree, found, seen)
    settings.overlay(run, tree, scope)


@behaviour("hydra")
def _hydra(run: Run, use: Use) -> Value:
    folder, name = ((use.given(purpose) or UNKNOWN).texts or [""] for purpose in ("folder", "name"))
    overrides = {key: words[0] for key, words in settings.given_options(run) if words}
    file = posixpath.join(folder[0], overrides.get("config-name", name[0])).rstrip("/")

    def decorate(decorated: Call) -> Value:
        def call(later: Call) -> Value:
            tree = settings.new_settings(run, use.call.at)
            _compose(run, tree, file, use.call.at.path, overrides, 0)
            settings.apply_overrides(run, tree, settings.given_options(run))
            return run.call(decorated.first, Call(later.node, [reference(tree)]))

        return reference(Native(call))

    return reference(Native(decorate))


def _compose(run: Run, tree: Object, name: str, near: str, overrides: dict[str, str], depth: int) -> None:
    """Hydra's defaults list: each entry is another file, or a group and the option chosen from it."""
    path = run.codebase.paths.find(name if name.endswith(CONFIG_SUFFIXES) else f"{name}.yaml", near)
    config = run.codebase.config(path, is_needed=True) if path and depth < 5 else None
    if not path or not config or not isinstance(config.value, dict):
        return
    defaults = config.value["defaults"].value if "defaults" in config.value else None
    for entry in defaults if isinstance(defaults, list) else ():
        if isinstance(entry.value, str):
            _compose(run, tree, entry.value, path, overrides, depth + 1)
        for key, option in entry.value.items() if isinstance(entry.value, dict) else ():
            group = key.split()[-1].strip("/")
            section = settings.new_settings(run, entry.at)
            _compose(run, section, f"{group}/{overrides.get(group, option.value)}", path, overrides, depth + 1)
            # Before Hydra 1.0 a group's file repeated the group's name, and was merged in at the top.
            nested = (
                section
                if group in section.cells
                else run.heap.mapping(entry.at, {group: reference(section)}).objects[0]
            )
            settings.overlay(run, tree, nested)
    settings.overlay(run, tree, settings.from_config(run, config).objects[0])


@behaviour("instantiate")
def _instantiate(run: Run, use: Use) -> Value:
    """Hydra builds the class that `_target_` names, from the settings beside it."""
    made = []
    for tree in use.call.first.objects:
        for target in (text for key in ("_target_", "target", "class") for text in tree.cells.get(key, UNKNOWN).texts):
            module, _, name = target.rpartition(".")
            keywords = {str(key): value for key, value in tree.cells.items() if not str(key).startswith("_")}
            callee = run.attribute(modules.find(run, module or name, use.call.at.path), name, use.call.node)
            made.append(run.call(callee, Call(use.call.node, use.call.positional[1:], keywords | use.call.keywords)))
    return join_all(made) if made else UNKNOWN
