"""Finds a library call's behaviour, and says what a call does when no model covers it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from reprocheck.flow import hints, partitions, scores
from reprocheck.flow.heap import contents
from reprocheck.flow.instances import as_data, is_model
from reprocheck.flow.models import Model
from reprocheck.flow.provenance import Stage, only, placed
from reprocheck.flow.run import Run
from reprocheck.flow.values import UNKNOWN, Call, Kind, LibraryPath, Value, constant


@dataclass(slots=True)
class Use:
    """One call of a modelled function. A method's receiver is argument 0."""

    model: Model
    path: LibraryPath
    call: Call

    def given(self, purpose: str) -> Value | None:
        """The argument that the model names for a purpose: as passed, as built into the receiver, or by default."""
        places = self.model.arguments.get(purpose, ())
        if passed := self.call.get(*places):
            return passed
        if places:
            options = self.call.get(*self.model.arguments.get("options", ()))
            for value in (*self.call.positional[:1], options or UNKNOWN):
                for held in value.objects:
                    for place in places:
                        if isinstance(place, str) and place in held.cells:
                            return held.cells[place]
        return constant(self.model.defaults[purpose]) if purpose in self.model.defaults else None

    def is_per_row(self) -> bool:
        """Whether the call works along another axis than that of the rows."""
        axis = self.given("axis")
        return bool(axis and axis.consts and not {0, None} & set(axis.consts))

    def subject(self) -> Value:
        return self.given("data") or self.call.first


Behaviour: TypeAlias = Callable[[Run, Use], Value]

BEHAVIOURS: dict[str, Behaviour] = {}


def behaviour(name: str) -> Callable[[Behaviour], Behaviour]:
    def register(function: Behaviour) -> Behaviour:
        BEHAVIOURS[name] = function
        return function

    return register


def perform(run: Run, model: Model, path: LibraryPath, call: Call) -> Value:
    return BEHAVIOURS[model.does](run, Use(model, path, call))


def call_library(run: Run, path: LibraryPath, call: Call) -> Value:
    if model := run.models.calls.match(path):
        return perform(run, model, path, call)
    result = passed_on(run, call)
    return made_object(run, path, call, result) if path[-1][:1].isupper() else result


def passed_on(run: Run, call: Call) -> Value:
    """An unknown call passes on the partitions of its arguments, and loads the split that a path or flag asks for."""
    values = [as_data(run, value, call.node) for value in call.values]
    if call.has_receiver and _is_a_tool(values[0], values[1:]):
        values[0] = Value(marks=values[0].marks)
    result = scores.derive(run, values, call.at)
    if not placed(result.origins) and (asked := hints.hints_in(run, call)):
        return result.with_origins(hints.load(asked, call.at, result.origins))
    if result.origins and any(is_model(run, held) for value in values for held in value.objects):
        return scores.predict(run, values, call.at)
    return result


def _is_a_tool(receiver: Value, arguments: list[Value]) -> bool:
    """A tokeniser or encoder is made from training or pooled rows, and what it makes of held-out rows is held out."""
    made_from = contents(receiver).origins
    given = [origin for operand in scores.flatten(arguments)[0] for origin in operand]
    is_context = all(origin.stage is Stage.ROWS and not origin.role.is_held_out for origin in made_from)
    return bool(given) and is_context and all(origin.role.is_held_out for origin in given)


def made_object(run: Run, path: LibraryPath, call: Call, held: Value) -> Value:
    """A library's object, which remembers its class and its keyword arguments."""
    made = run.heap.new(Kind.LIBRARY, call.at)
    made.libraries = (path,)
    made.cells.update(call.keywords.items())
    return Value((), (made,), held.origins, held.marks, exact=True)


def apply_unknown(run: Run, callee: Value, call: Call) -> Value:
    """Something that is called with data, and that we cannot see into, is a model or a loss."""
    if callee.origins and len(call.positional) > 1 and all(only(Stage.KEY, key.origins) for key in call.positional):
        # A graph that is called with the names of its masks yields each name with its mask.
        pairs = ((key, scores.select(run, callee, key, call.at)) for key in call.positional)
        return run.heap.sequence(call.at, [run.heap.sequence(call.at, pair) for pair in pairs])
    values = [as_data(run, value, call.node) for value in call.values]
    is_network = any(is_model(run, held) for held in callee.objects)
    if not any(contents(value).origins for value in values) and not is_network:
        return Value(marks=scores.flatten([callee, *values])[1])
    if not scores.flatten(values)[0] and not is_network:
        return passed_on(run, call)
    return scores.predict(run, values, call.at).marked(callee.marks)


@behaviour("absorb")
def _absorb(run: Run, use: Use) -> Value:
    """`a.append(b)`, where it returns the two together as pandas does."""
    both = scores.derive(run, use.call.values, use.call.at)
    return both.with_origins(partitions.stacked(run, both.origins, use.call.at)) if use.path[-1] == "append" else both


@behaviour("empty")
@behaviour("overwrite")
@behaviour("pass-on")
def _pass_on(run: Run, use: Use) -> Value:
    return passed_on(run, use.call)


@behaviour("object")
@behaviour("network")
@behaviour("plateau")
def _object(run: Run, use: Use) -> Value:
    named = {purpose: given for purpose in use.model.arguments if (given := use.given(purpose))}
    call = Call(use.call.node, use.call.positional, use.call.keywords | named, use.call.loose)
    return made_object(run, use.path, call, passed_on(run, use.call))


@behaviour("same")
def _same(run: Run, use: Use) -> Value:
    return use.subject()


@behaviour("opaque")
def _opaque(run: Run, use: Use) -> Value:
    return UNKNOWN
