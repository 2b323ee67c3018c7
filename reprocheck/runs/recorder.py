"""The interpreter that takes notes of a run, as it traces partitions."""

import re
import sys
from collections.abc import Iterator

from reprocheck.engine import expressions, functions, instances, signatures
from reprocheck.engine.hooks import Binding
from reprocheck.engine.sources import UNSETTLED, Level, Source
from reprocheck.engine.values import SETTINGS, CallSite, Closure, Kind, LibraryPath, Marks, Object, Slot, Value
from reprocheck.leakage import calls, scores
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.leakage.provenance import Origins, TracedLoop
from reprocheck.repo import ir
from reprocheck.runs import factors, ingredients, losses, pretrained, training
from reprocheck.runs.constants import ConstantRecording
from reprocheck.runs.names import CUES, is_named_for
from reprocheck.runs.notes import Given, given

_READS = (ir.Attribute, ir.Index, ir.Name, ir.Call)
_DEEPEST_SETTINGS = 8
_INPUT_HOOK = "register_forward_pre_hook"
_DATA_NAME = re.compile(r"[\w.+-]+")


class Recorder(ConstantRecording):
    def run_program(self) -> None:
        super().run_program()
        inner = {held for tree in self.settings for value in tree.cells.values() for held in value.objects}
        for tree in self.settings:
            for name, value in _entries(tree, "") if tree not in inner else ():
                first = value[0] if isinstance(value, list) else value
                self.notes.settings.setdefault((name, first.at), value)

    def evaluate(self, node: ir.Expression) -> Value:
        value = expressions.evaluate(self, node)
        source = value.source
        if source and source.name and not source.is_computed and type(node) in _READS:
            self.notes.read.setdefault((source.name, source.at), source)
        if source or value.consts or value.refs:
            self.note_read(node, value)
        return value

    def call_library(self, path: LibraryPath, call: CallSite) -> Value:
        result = self._with_processes(path[-1], call, super().call_library(path, call))
        if self.has_exited:
            return result
        result = pretrained.build(self, path, call, result)
        if model := self.models.recipe.match(path) or ingredients.unlisted_optimiser(path, call):
            result = ingredients.of_library(self, model, path, call, result) if model.part != "nothing" else result
        elif not self.has_model(path):
            self._note_unmodelled(path, call)
        if path[0] not in sys.stdlib_module_names and not self.has_model(path):
            self.notes.handed |= any(held.name == SETTINGS for value in call.values for held in value.objects)
        if result.consts or result.refs or result.origins or result.source:
            return result
        return result.sourced(Source(call.at, UNSETTLED, cause=f"it comes from `{'.'.join(path).lstrip('?.')}`"))

    def _note_unmodelled(self, path: LibraryPath, call: CallSite) -> None:
        """A library with no model at all matters once it is given settings, a network, or data to train on."""
        package = path[0]
        is_known = package in sys.stdlib_module_names or package in vocabulary.listed("packages")
        if (
            is_known
            or len(path) == 1
            or not package.isidentifier()
            or package == "r"
            or CUES.is_all_of("harmless", package)
        ):
            return
        held = (held for value in call.values for held in value.objects)
        has_data = CUES.has("may_matter", path[-1]) and scores.flatten(call.values)[0]
        if has_data or any(one.name == SETTINGS or self.is_network(one) for one in held):
            reason = f"there is no model of the library `{package}`, which is given data, settings or a network"
            self.notes.unknowns.setdefault(reason, call.at)

    def call_opaque(self, callee: Value, call: CallSite) -> Value:
        result = super().call_opaque(callee, call)
        self._check_inputs(callee, call)
        callee = pretrained.behind(callee)
        if not callee.refs and callee.source and callee.source.cause and not scores.flatten(call.values)[0]:
            self.notes.unknowns.setdefault(f"what is called here is not known: {callee.source.cause}", call.at)
        return result.marked(losses.in_network(self, callee, call)) if callee.refs else result

    def _check_inputs(self, callee: Value, call: CallSite) -> None:
        """A network is called through its `forward`, unless a hook may change the inputs first."""
        models = [self.base_model(held, "network") for held in callee.objects if held.kind is Kind.INSTANCE]
        if not call.is_exact or len(models) != len(callee.refs):
            return
        methods = []
        for held, model in zip(callee.objects, models, strict=True):
            member = held.lookup(model.hooks[0]) if model and len(model.hooks) == 1 else None
            if not member or not member.exact:
                return
            methods += instances.bind(self, member, held, callee.narrowed(held), call.node).all(Closure)
        reached = (self.codebase.modules.get(path) for path in self.modules)
        if methods and not any(module and _INPUT_HOOK in module.words for module in reached):
            signatures.check(self, methods, call)

    def may_supply(self, base: LibraryPath, name: str) -> bool:
        return (base[0], base[-1]) != ("torch", "Module") or CUES.is_all_of("member_of_module", name)

    def invoke(self, closure: Closure, call: CallSite) -> Value:
        result = self._with_processes(closure.function.name, call, super().invoke(closure, call))
        return losses.of_function(self, closure, call, result)

    def _with_processes(self, name: str, call: CallSite, result: Value) -> Value:
        """`get_world_size()` is what the launcher was told, which a learning rate or a batch size may be scaled by."""
        if (count := self.scenario.processes) and not call.values and CUES.is_all_of("counts_processes", name):
            return result.sourced(Source(call.at, count))
        return result

    def named(self, value: Value, name: str, at: ir.Site, binding: Binding = Binding.KEY) -> Value:
        value = super().named(value, name, at, binding)
        self.executed.add(at)
        if value.texts and not value.all(TracedLoop):
            self._note_data_name(name, value, at)
        return losses.by_hand(self, value, name, at) if binding in (Binding.VARIABLE, Binding.ATTRIBUTE) else value

    def entering(self, loop: TracedLoop, iterable: Value, element: Value) -> Value:
        if isinstance(loop.node, ir.For) and isinstance(loop.node.target, ir.Name) and element.texts:
            self._note_data_name(loop.node.target.name, iterable, loop.node.at)
        return super().entering(loop, iterable, element)

    def _note_data_name(self, name: str, value: Value, at: ir.Site) -> None:
        """`dataset = "cora"`, or `for dataset in ["cora", "pubmed"]`. A path or a sentence is no name."""
        is_name = all(map(_DATA_NAME.fullmatch, value.texts))
        if is_name and not value.setting and not self.has_exited and is_named_for("dataset", name):
            self.notes.data_names.setdefault((name, value.consts), given(value, at))

    def stored(self, value: Value, target: ir.Index) -> Value:
        key = target.keys[0] if target.keys else None
        if isinstance(key, ir.Const) and isinstance(key.value, str):
            self.notes.sets_rate |= key.value == "lr" and not value.is_constant
            return losses.by_hand(self, super().stored(value, target), key.value, target.at)
        return super().stored(value, target)

    def initialised(self, holder: Object, call: CallSite) -> None:
        super().initialised(holder, call)
        ingredients.of_base(self, holder, call)

    def goes_again(self, loop: TracedLoop) -> bool:
        if not (again := super().goes_again(loop)):
            training.look_again(self, loop)
        return again

    def construct(self, of: Object, call: CallSite) -> Value:
        if not calls.is_layer(self, of, call):
            return losses.of_holder(of, call, ingredients.of_class(self, of, call, super().construct(of, call)))
        if of not in self.followed:
            self.followed[of] = self.aside(call.at, lambda: functions.construct(self, of, call))
        blank = super().construct(of, call)
        self.built[blank.objects[0]] = self.followed[of]
        return ingredients.of_class(self, of, call, blank)

    def operate(self, node: ir.Operation, operands: list[Value]) -> Value | None:
        result = super().operate(node, operands)
        if node.symbol in ("*", "*=", "/", "/=") and len(node.operands) == len(operands) == 2:
            factors.note(self, node, operands)
        if not result or not result.marks:
            return result
        return losses.summed(self, node, operands, losses.weighted(node, operands, result))

    def compare(self, at: ir.Site, symbol: str, left: Value, right: Value) -> Value:
        if self.loops and self.notes.trains:
            training.note_limit(self, (left, right))
        return super().compare(at, symbol, left, right)

    def guarding(self, condition: ir.Condition, test: Value) -> tuple[Marks, Origins]:
        if self.loops and not test.consts and training.is_periodic(condition, test):
            self.taken_in_time.update(self.heap.branch[-1:])
        return super().guarding(condition, test)

    def judged(self, at: ir.Site) -> None:
        self.notes.scores = self.notes.scores or (None if self.has_exited else at)

    def trained(self, at: ir.Site, loss: Value | None = None) -> None:
        training.note_step(self, at, loss and losses.descended(self, at, loss))


def _entries(tree: Object, prefix: str) -> Iterator[tuple[str, Given]]:
    """The settings in a tree, by their dotted names."""
    for key, value in tree.cells.items():
        if isinstance(key, Slot) or str(key).startswith("__"):
            continue
        name, found = f"{prefix}{key}", given(value, tree.at)
        nested = [held for held in value.objects if held.kind in (Kind.MAPPING, Kind.LIST)]
        if isinstance(found, list):
            yield from [(name, found)] if found else []
        elif nested and name.count(".") < _DEEPEST_SETTINGS:
            yield from _entries(nested[0], f"{name}.")
        elif not value.refs and (value.setting or found.level > Level.CODE or value.is_constant):
            yield name, found
