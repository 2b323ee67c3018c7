"""Notes the parts of a recipe as calls make them: by a library's model, or as the repository's own classes."""

from collections.abc import Mapping
from functools import partial

from reprocheck.cues import spaced
from reprocheck.engine.heap import items_of, members
from reprocheck.engine.instances import call_hook
from reprocheck.engine.sources import UNSETTLED, Level, Source
from reprocheck.engine.values import UNKNOWN, CallSite, Closure, Kind, LibraryPath, Object, Value, join_all, reference
from reprocheck.leakage.contents import contents
from reprocheck.leakage.provenance import Stage, only
from reprocheck.libraries.recipes import RecipeModel
from reprocheck.repo import ir
from reprocheck.runs import pretrained, training
from reprocheck.runs.names import CUES, is_named_for, names_loss
from reprocheck.runs.notes import Given, Made, given, is_settled, source_of
from reprocheck.runs.state import Recording

# These parts are followed, as marks, to the training step.
_FOLLOWED = ("dataset", "loader", "transform", "loss", "optimiser")
# A class with one of these methods and a batch size is a loader, a sampler or a replay buffer.
_BATCH_HOOKS = ("__iter__", "__next__", "next_batch", "get_batch", "sample")
_SET_UP = ("training", "arguments")
_ANY_OPTIMISER = RecipeModel("optimiser", (), gives={"learning_rate": ["lr"], "weight_decay": ["weight_decay"]})


def of_library(state: Recording, model: RecipeModel, path: LibraryPath, call: CallSite, result: Value) -> Value:
    """Returns the call's result, marked with the part if that is followed."""
    is_of_class = call.has_receiver and model.part == "model" and "self" not in model.parameters
    arguments = dict(zip(model.parameters, call.positional[is_of_class:], strict=False)) | call.keywords
    if call.loose:
        state.incomplete.update(result.objects)
    if model.part == "training":
        _note_training(state, model, call, arguments)
    if (model.part == "training" and not model.gives) or (model.part == "loader" and _is_in_dataset(state)):
        return result
    return _followed(_note(state, model, model.name or path[-1], call, arguments), result)


def unlisted_optimiser(path: LibraryPath, call: CallSite) -> RecipeModel | None:
    """Any library's class that is given a network's parameters and a rate: `Sophia(net.parameters(), lr=0.1)`."""
    if "lr" not in call.keywords or not path[-1][:1].isupper() or not isinstance(call.node, ir.Call):
        return None
    called = (ir.dotted(node) for node in ir.walk(call.node.arguments[:1]) if isinstance(node, ir.Call))
    return _ANY_OPTIMISER if any(name.endswith(".parameters") for name in called) else None


def of_base(state: Recording, holder: Object, call: CallSite) -> None:
    """A trainer of the repository's own has passed its arguments on to the library's."""
    for path in holder.libraries:
        if (model := state.models.recipe.match(path)) and model.part in _SET_UP:
            with_itself = CallSite(call.node, call.positional, {"self": reference(holder), **call.keywords}, call.loose)
            of_library(state, model, path, with_itself, UNKNOWN)


def _note_training(state: Recording, model: RecipeModel, call: CallSite, arguments: Mapping[str, Value]) -> None:
    def call_hooks(value: Value) -> None:
        for hook, is_used in model.hooks.items():
            returned = call_hook(state, value, hook, CallSite(call.node, loose=UNKNOWN))
            training.note_used(contents(returned) if returned and is_used else UNKNOWN)

    for value in map(pretrained.behind, call.values):
        if any(held.kind is Kind.INSTANCE and any(map(held.lookup, model.hooks)) for held in value.objects):
            state.aside(call.at, partial(call_hooks, value), share=len(model.hooks))
    for used in filter(None, map(arguments.get, model.uses)):
        compute = partial(state.call, used, CallSite(call.node, loose=UNKNOWN))
        training.note_used(contents(state.aside(call.at, compute) if used.all(Closure) else used))
    if not model.later:
        training.note_step(state, call.at, None)


def of_class(state: Recording, of: Object, call: CallSite, instance: Value) -> Value:
    """One of the repository's classes is the part that its library's base class is, or else a dataset or a loader."""
    model = next(filter(None, map(state.models.recipe.match, of.libraries)), None)
    if state.is_network(of):
        is_inner = state.frame.closure and state.frame.closure.owner and state.is_network(state.frame.closure.owner)
        model = RecipeModel("loss" if names_loss(of.name) else "layer" if is_inner else "model", ())
    elif (not model or model.part != "loader") and _serves_rows(state, of):
        model = RecipeModel("dataset", ())
    if (model and model.part in (*_SET_UP, "nothing")) or not (model or any(map(of.lookup, _BATCH_HOOKS))):
        return instance
    arguments = _bound(state, of, call)
    sizes = [name for name in arguments if is_named_for("batch_size", name)]
    if sizes and (not model or model.part == "dataset"):
        model = RecipeModel(model.part if model else "loader", (), gives={"batch_size": sizes})
    if not model:
        return instance
    made = _note(state, model, of.name, call, arguments)
    made.is_own, made.only_wraps = True, model.part == "dataset" and _only_wraps(of, call)
    return instance if model.part == "loss" else _followed(made, instance)


def _only_wraps(of: Object, call: CallSite) -> bool:
    """Whether a dataset's class is handed its rows, and no path or name, and reads no file."""
    methods = (method for held in (of, *of.parents) for cell in held.cells.values() for method in cell.all(Closure))
    words = (word for method in methods for word in method.function.words)
    is_handed = any(not value.consts for value in call.values) and not any(value.texts for value in call.values)
    return is_handed and not any(CUES.has("reads_files", spaced(word)) for word in words)


def _is_in_dataset(state: Recording) -> bool:
    """Whether the current function is a dataset's method. A loader that is made there is not for training."""
    owner = state.frame.closure and state.frame.closure.owner
    return bool(owner and owner.lookup("__getitem__") and state.models.is_dataset(owner.libraries))


def _serves_rows(state: Recording, of: Object) -> bool:
    """Whether a class is a dataset: by its library's base class, or by being indexed and named for data."""
    is_indexed = of.lookup("__getitem__") and of.lookup("__len__") and not of.lookup("__setitem__")
    return bool(is_indexed and CUES.has("holds_rows", spaced(of.name))) or state.models.is_dataset(of.libraries)


def _bound(state: Recording, of: Object, call: CallSite) -> dict[str, Value]:
    """A constructor's arguments by name, with the defaults that are constants."""
    constructors = (of.lookup("__init__") or UNKNOWN).all(Closure)
    parameters = [p for closure in constructors[:1] for p in closure.function.parameters[1:] if not p.stars]
    written = [] if call.loose else [(p.name, p.default) for p in parameters if isinstance(p.default, ir.Const)]
    defaults = {name: Value((node.value,), exact=True, source=Source(node.at, node.value)) for name, node in written}
    return defaults | dict(zip((p.name for p in parameters), call.positional, strict=False)) | call.keywords


def _note(state: Recording, model: RecipeModel, name: str, call: CallSite, arguments: Mapping[str, Value]) -> Made:
    """A place is noted once for each caller, and for each item of a loop that is unrolled."""
    is_repeated = model.part in ("layer", "transform", "metric")
    callers = () if is_repeated else state.callers
    known = tuple(value.consts for value in arguments.values()) if all(loop.unrolled for loop in state.loops) else ()
    made = state.note(model.part, name, call.at, (callers, known))
    if made.arguments or made.gives:
        return made
    defaults = {} if call.loose else {key: Source(call.at, item, Level.LIBRARY) for key, item in model.defaults.items()}
    plain = {key: default for key, default in defaults.items() if "." not in key}
    made.arguments = {**plain, **{key: given(value, call.at) for key, value in arguments.items() if key != "self"}}
    for headline, names in model.gives.items():
        passed = [_look_up(state, arguments, written, call.at) for written in names]
        made.gives[headline] = [value for value in (*passed, *map(defaults.get, names)) if value][:1]
    if model.part == "optimiser":
        _note_groups(made, next(iter(call.values), UNKNOWN), model)
    return made


def _look_up(state: Recording, arguments: Mapping[str, Value], written: str, at: ir.Site) -> Given | None:
    """`cfg.optim.lr` is the entry `lr` of the entry `optim` of the argument `cfg`. None if it is surely not given."""
    first, *keys = written.split(".")
    value = arguments.get(first)
    for key in keys:
        if not value or value.consts:
            return None
        found = [member for held in value.objects if (member := held.lookup(key))]
        if not found and (not value.objects or not state.incomplete.isdisjoint(value.objects)):
            return Source(at, UNSETTLED)
        value = join_all(found) if found else None
    if value and written == "loss" and (losses := items_of(value)):
        return [source_of(loss, at) for loss in losses]
    return given(value, at) if value and value.consts != (None,) else None


def _note_groups(made: Made, parameters: Value, model: RecipeModel) -> None:
    """Each group of parameters may have arguments of its own, and falls back on the optimiser's."""
    items = (item for held in parameters.objects if held.kind is Kind.LIST for item in members(held))
    groups = [held for item in items for held in item.objects if held.kind is Kind.MAPPING]
    for number, group in enumerate(groups, start=1):
        for key, value in group.cells.items():
            if isinstance(key, str) and is_settled(source := source_of(value, made.at)) and not value.refs:
                made.arguments[f"group {number} {key}"] = source
    for headline, names in model.gives.items() if groups else ():
        own = [next((given(g.cells[name], made.at) for name in names if name in g.cells), None) for g in groups]
        made.gives[headline] = [*(() if all(own) else made.gives[headline]), *filter(None, own)]


def _followed(made: Made, result: Value) -> Value:
    if made.part not in _FOLLOWED:
        return result
    flat = contents(result, instances=made.part == "dataset")
    if made.part in ("dataset", "loader"):
        made.rows = only(Stage.ROWS, result.origins) or only(Stage.ROWS, flat.origins)
        for inner in flat.all(Made):
            inner.rows += made.rows if inner.part == "transform" or not inner.rows else ()
    return result.marked(frozenset([made]))
