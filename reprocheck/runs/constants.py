"""Notes the values that a run uses under a hyper-parameter's name, where no setting or library model accounts for them.

hidden = 128                      for seed in range(5):
cut = int(0.8 * len(rows))        solve(rows, patience=10)
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from reprocheck.cues import Cues, spaced
from reprocheck.engine.heap import items_of
from reprocheck.engine.hooks import Binding
from reprocheck.engine.sources import UNSETTLED, Level, Source
from reprocheck.engine.values import SETTINGS, CallSite, Kind, Library, LibraryPath, Object, Value
from reprocheck.leakage.provenance import TracedLoop
from reprocheck.records.run import ConstantUse, RunConstant
from reprocheck.repo import Codebase, ir
from reprocheck.runs.notes import Given, Notes, Used, given, is_settled
from reprocheck.runs.quantities import Resolver
from reprocheck.runs.state import Recording

_CUES = Cues("hyperparameters")
_SEVERAL = "it has several values, under a condition that could not be settled"


class ConstantRecording(Recording):
    # The latest product with a number between 0 and 1, and that number.
    _product: tuple[ir.Site, Source] | None = None

    def note_read(self, node: ir.Expression, value: Value) -> None:
        """A variable, an attribute or a key has been read, or another expression evaluated."""
        if type(node) is ir.Mapping:
            self._note_fed(node)
        name = _name_read(node)
        if not name or not _may_be_setting(name):
            return
        if len(value.consts) < 2:
            self._note("variable", name, _constant(value, node.at))
            return
        for written in (self.notes.assigned.get((name, const), {}) for const in value.consts):
            for source in written.values():
                self._note("variable", name, source)
        self._note("variable", name, Source(node.at, UNSETTLED, cause=_SEVERAL))

    def named(self, value: Value, name: str, at: ir.Site, binding: Binding = Binding.KEY) -> Value:
        source = value.source
        if source and value.consts and source.value is not UNSETTLED and _may_be_setting(name):
            self.notes.assigned.setdefault((name, source.value), {})[source.at] = source
        if self._product and binding is not Binding.PARAMETER:
            (place, share), self._product = self._product, None
            if place.path == at.path and place.line >= at.line and _CUES.has("cuts", spaced(name)):
                self._note("share", name, share)
        return super().named(value, name, at, binding)

    def operate(self, node: ir.Operation, operands: list[Value]) -> Value | None:
        for source in (operand.source for operand in operands) if node.symbol == "*" else ():
            if source and isinstance(source.value, float) and 0 < source.value < 1:
                self._product = node.at, source
        return super().operate(node, operands)

    def entering(self, loop: TracedLoop, iterable: Value, element: Value) -> Value:
        node = loop.node
        if isinstance(node, ir.For) and _CUES.has("counted", spaced(name := _name_read(node.target))):
            items, count = items_of(iterable), loop.count and loop.count.source
            listed = Source(node.iterable.at, len(items)) if items else Source(node.iterable.at, UNSETTLED)
            self._note("loop", name, count or listed)
        return super().entering(loop, iterable, element)

    def call_library(self, path: LibraryPath, call: CallSite) -> Value:
        if not self.models.recipe.match(path) and self.models.does(path) != "option-defaults":
            self._note_arguments(call)
        result, held = super().call_library(path, call), call.first.source
        is_holder = held and isinstance(held.value, float) and _CUES.is_all_of("holds_value", path[-1])
        return result.sourced(held) if is_holder else result

    def call_opaque(self, callee: Value, call: CallSite) -> Value:
        self._note_arguments(call)
        return super().call_opaque(callee, call)

    def _note_arguments(self, call: CallSite) -> None:
        """Its keywords, the entries of the mappings that it is handed, and a class of optimiser for it to make."""
        if not isinstance(node := call.node, ir.Call):
            return
        found: list[tuple[Hashable, Value]] = [*call.keywords.items()]
        for referent in (referent for value in call.values[call.has_receiver :] for referent in value.refs):
            if type(referent) is Object and referent.kind is Kind.MAPPING and referent.name != SETTINGS:
                found += referent.cells.items()
            elif type(referent) is Library and self.models.makes_optimiser(referent.path):
                self._note("entry", "optimizer", Source(call.at, referent.path[-1]))
        for name, value in found:
            if isinstance(name, str) and _may_be_setting(name):
                written = " ".join(filter(None, map(ir.dotted, (*node.arguments, node.callee))))
                self._note("argument", name, _constant(value, call.at), written)

    def _note_fed(self, mapping: ir.Mapping) -> None:
        """`{dropout: 0.5}`, where the key is a placeholder of a graph."""
        for pair in mapping.items:
            match pair:
                case ir.Pair(value=ir.Const() | ir.Name()) if _may_be_setting(name := _name_read(pair.key)):
                    self._note("entry", name, _constant(self.evaluate(pair.value), pair.at))

    def _note(self, use: ConstantUse, name: str, value: Given | None, call: str = "") -> None:
        if value and not self.has_exited:
            function = self.frame.closure.function.name if self.frame.closure else ""
            key = tuple(value) if isinstance(value, list) else value
            self.notes.constants.setdefault((use, name, key), Used(use, name, value, f"{function} {call}".strip()))


def _name_read(node: ir.Expression) -> str:
    match node:
        case ir.Name() | ir.Attribute():
            return node.name
        case ir.Index(keys=(ir.Const(value=str(key)),)):
            return key
    return ""


@lru_cache(maxsize=1 << 14)
def _may_be_setting(name: str) -> bool:
    words = spaced(name)
    return _CUES.is_all_of("in_code", words) or _CUES.has("akin_in_code", words) or _CUES.is_all_of("qualified", words)


def _constant(value: Value, at: ir.Site) -> Given | None:
    """A number, a string or a list of them."""
    if not value.source and not (value.refs and items_of(value)):
        return None
    found = given(value, at)
    sources = found if isinstance(found, list) else [found] if value.source else []
    return found if is_settled(found) and all(type(s.value) in (int, float, str) for s in sources) and sources else None


def constants_of(codebase: Codebase, notes: Notes, resolver: Resolver) -> Iterator[RunConstant]:
    """Those that were used, and then those that were assigned and never read."""
    seen = set()
    for use, name, value, context in notes.constants.values():
        first = value[0] if isinstance(value, list) else value
        seen.add(first.at)
        if use in ("variable", "argument") and first.is_computed and first.level > Level.CODE:
            use = "computed"
        elif use != "loop" and first.level is Level.CODE and first.at in _defaults(codebase.modules.get(first.at.path)):
            use = "parameter"
        yield RunConstant(name=name, use=use, context=context, **resolver.fields(value))
    for (name, _), written in notes.assigned.items():
        for source in (source for source in written.values() if source.level is Level.CODE and source.at not in seen):
            yield RunConstant(name=name, use="unused", **resolver.fields(source))


@lru_cache(maxsize=1 << 6)
def _defaults(module: ir.Module | None) -> set[ir.Site]:
    """Where the defaults of parameters are written."""
    functions = (function for _, function in module.functions) if module else ()
    return {parameter.default.at for function in functions for parameter in function.parameters if parameter.default}
