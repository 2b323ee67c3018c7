"""Extends the tracing of partitions to fields."""

from reprocheck.engine.hooks import Binding, Bounds
from reprocheck.engine.values import NO_TAGS, UNKNOWN, CallSite, Closure, Kind, LibraryPath, Object, Value
from reprocheck.leakage import cutoffs
from reprocheck.leakage.contents import contents
from reprocheck.leakage.fields import calls, series, shaping, tables
from reprocheck.leakage.fields.notes import Sighting
from reprocheck.leakage.fields.tags import Field, Root, fields_in, fields_of, index_of, levels_of, picked, span_of
from reprocheck.leakage.provenance import Stage, only
from reprocheck.leakage.tracer import Tracer
from reprocheck.repo import ir


class FieldTracer(Tracer):
    def named(self, value: Value, name: str, at: ir.Site, binding: Binding = Binding.KEY) -> Value:
        value = super().named(value, name, at, binding)
        if not value.tags and self._is_new_field(value, binding):
            return value.tagged(frozenset([Field(Root(name, at), at)]))
        if value.origins and all(origin.role.is_held_out for origin in value.origins):
            fields = tuple(fields_in(value))
            if any(one.rows for one in fields):
                self.seen.fields.held_out.setdefault(fields, Sighting(fields, at, value.origins, self.guard.conditions))
        return value

    def _is_new_field(self, value: Value, binding: Binding) -> bool:
        """Whether a value is rows, or is assigned to a variable and could not be traced."""
        if value.consts or value.setting:
            return False
        if not value.origins:
            return binding is Binding.VARIABLE and not value.refs and not value.exact
        is_rows = only(Stage.ROWS, value.origins) is value.origins
        return is_rows and not (value.refs and any(held.kind is not Kind.LIBRARY for held in value.objects))

    def operate(self, node: ir.Operation, operands: list[Value]) -> Value | None:
        result = super().operate(node, operands)
        if node.symbol == "-" and len(operands) == 1 and operands[0].tags:
            return (result or UNKNOWN).tagged(levels_of(operands[0]))
        if len(operands) == 2 and any(one.tags for one in operands) and (result or not any(o.refs for o in operands)):
            result = series.offset(self, result or UNKNOWN, operands, node.at)
            return shaping.operated(self, result, node.symbol.rstrip("="), operands, node.at)
        return result

    def compare(self, at: ir.Site, symbol: str, left: Value, right: Value) -> Value:
        result = super().compare(at, symbol, left, right)
        if not (left.tags or right.tags):
            return result
        return shaping.compared(self, series.offset(self, result, [left, right], at), symbol, [left, right], at)

    def index_opaque(self, base: Value, key: Value, at: ir.Site, *, first_axis: bool) -> Value:
        part = super().index_opaque(base, key, at, first_axis=first_axis)
        if key.tags:
            part = part.marked(shaping.by_levels(base, key, at, shaping.CUT_OFF))
        if first_axis and base.marks and key.marks:
            part = part.marked(series.reordered(self, base, key))
        return tables.indexed(self, part, base, key, at, first_axis=first_axis) if base.tags or base.marks else part

    def sliced(self, part: Value, base: Value, bounds: Bounds, at: ir.Site, *, first_axis: bool) -> Value:
        part = super().sliced(part, base, bounds, at, first_axis=first_axis)
        for end in bounds.ends:
            part = part.marked(shaping.by_levels(base, end, at, shaping.CUT_OFF))
        if first_axis:
            series.sliced(base, bounds)
            return part.tagged(picked(fields_of(base) if part.refs else fields_in(base), index_of(bounds)))
        span = span_of(bounds)
        return part.tagged(frozenset(one.part(span, at) for one in fields_of(base)) if span else NO_TAGS)

    def attribute_opaque(self, base: Value, name: str, node: ir.Node, holder: Object | None) -> Value:
        member = super().attribute_opaque(base, name, node, holder)
        if not base.tags or self.models.attributes.match(("?", name)):
            return member
        return tables.chosen(self, member, base, [name], node.at, is_named=not holder)

    def stored(self, value: Value, target: ir.Index) -> Value:
        cutoffs.note_store(self, value, target)
        return super().stored(value, target)

    def store_opaque(self, array: Value, keys: list[Value], value: Value) -> Value:
        if not (keys[-1].is_constant and keys[-1].texts):
            # A loop over the columns of a table changes them, and leaves them in it.
            is_column = len(keys) == 1 and not keys[0].origins and not value.consts
            return super().store_opaque(array, keys, value).tagged(array.tags if is_column else NO_TAGS)
        column = keys[-1].texts[0]
        tables.written(self, array, column, value)
        return super().store_opaque(array, keys, series.in_column(value, column)).tagged(array.tags)

    def before_method(self, node: ir.Attribute, receiver: Value, call: CallSite) -> None:
        super().before_method(node, receiver, call)
        if node.name in ("remove", "pop") and any(held.kind is Kind.LIST for held in receiver.objects):
            # The engine leaves the item in its list, which may be a list of columns.
            self.seen.fields.unlisted.update(call.first.texts or tables.names_in(receiver) or ())

    def call_library(self, path: LibraryPath, call: CallSite) -> Value:
        return calls.of_library(self, path, call, super().call_library(path, call))

    def call_opaque(self, callee: Value, call: CallSite) -> Value:
        result = super().call_opaque(callee, call)
        for held in callee.objects:
            if network := self.base_model(held, "network"):
                result = calls.of_network(self, held, network.hooks[0], call, result) if network.hooks else result
            for path in held.libraries if held.kind is Kind.LIBRARY else ():
                if self.models.fields.match((*path, "__call__")):
                    return calls.of_library(self, (*path, "__call__"), call.after(callee), result)
        return calls.run_on(self, call.values, result)

    def invoke(self, closure: Closure, call: CallSite) -> Value:
        result = super().invoke(closure, call)
        for held in closure.receiver.objects[:1] if closure.receiver else ():
            if self.is_network(held) and contents(result).origins:
                result = calls.run_on(self, call.values, result)
                result = calls.of_network(self, held, closure.function.name, call, result)
        return result
