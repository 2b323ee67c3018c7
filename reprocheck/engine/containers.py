"""Lists and mappings, read and written per position and per key."""

from collections.abc import Callable, Hashable
from typing import TypeAlias

from reprocheck.engine import strings
from reprocheck.engine.heap import items_of, members
from reprocheck.engine.sources import Source, computed, either
from reprocheck.engine.state import State
from reprocheck.engine.values import (
    NONE,
    NOTHING,
    UNKNOWN,
    VIEW,
    CallSite,
    Kind,
    Loop,
    Object,
    Slot,
    Value,
    constant,
    is_partial,
    join,
    join_all,
    reference,
)
from reprocheck.repo import ir

_LONGEST_LIST = 64


def read(holder: Object, key: Value) -> Value:
    """What may be stored under a key, or `NOTHING`."""
    if not key.consts or not (key.exact or key.setting):
        found = join_all(members(holder))
        return (
            Value(found.consts, found.refs, found.origins, found.marks, source=_any(found.source))
            if found.consts
            else found
        )
    found = holder.cells.get(Slot.REST, NOTHING)
    for const in key.consts:
        found = join(found, _cell(holder, const))
    return found


def _any(source: Source | None) -> Source | None:
    return source and either([source])


def _cell(holder: Object, key: ir.Constant) -> Value:
    if type(key) is int and key < 0 and holder.kind is Kind.LIST:
        lengths = holder.cells.get(Slot.LENGTH, UNKNOWN).all(int)
        if Slot.REST in holder.cells:
            return NOTHING
        return join_all(holder.cells.get(length + key, NOTHING) for length in lengths)
    if key in holder.cells and not is_partial(key):
        return holder.cells[key]
    if type(key) is not str:
        return NOTHING
    return join_all([holder.cells[known] for known in strings.matching(key, holder.cells)])


def note_lookup(state: State, holders: list[Object], key: Value) -> None:
    """The path turns on a key, but all the names that some mappings lack are read from them alike."""
    if key.source and key.source.term and key.is_constant and key.texts and not state.unregistered.cells:
        names = [name for holder in holders for name in holder.cells if type(name) is str]
        if all(holder.kind is Kind.MAPPING for holder in holders) and _lacks(key.texts[0], *names):
            listed = (Source(key.source.at, name) for name in names)
            key = Value(source=computed(_lacks, key.source, *listed))
    state.use_as_key(key)


def _lacks(key: ir.Constant, *names: str) -> bool:
    return type(key) is str and not strings.matching(key, names)


def store(state: State, holders: list[Object], key: Value, value: Value) -> None:
    known = state.depend_on(key).consts if key.exact or key.setting else ()
    if not known and not value.origins and not value.refs:
        value = value.with_origins(state.key_origins(key))
    for holder in holders:
        if key.marks or not known:
            holder.series |= {loop for loop in state.loops_since(holder) if loop in key.marks or not known}
        for const in known:
            surely = len(holders) == len(known) == 1 and not is_partial(const)
            (state.heap.write if surely else state.heap.add)(holder, const, value)
        if not known:
            state.heap.add(holder, Slot.REST, value)


def append(state: State, holders: list[Object], value: Value, *, many: bool = False) -> None:
    """Positions are kept for as long as we know how many items came before."""
    for holder in holders:
        loops = state.loops_since(holder)
        holder.series = holder.series.union(loops, *(loop.walks for loop in loops))
        if value.marks or (value.refs and loops):
            value = state.appended(value, holder, many=many)
        length = holder.cells.get(Slot.LENGTH, UNKNOWN)
        counted = length.is_constant and Slot.REST not in holder.cells and all(loop.unrolled for loop in loops)
        if counted and not many and len(holders) == 1 and (position := length.all(int)[0]) < _LONGEST_LIST:
            state.heap.write(holder, position, value)
            state.heap.write(holder, Slot.LENGTH, constant(position + 1))
        else:
            state.heap.add(holder, Slot.REST, value)


def extend(state: State, holders: list[Object], more: Value) -> None:
    items = items_of(more)
    for item in items or ():
        append(state, holders, state.inherit(item, more))
    # A marked list that seems empty is one arm's `[]`, joined with another arm's unknown list.
    if items is None or (not items and more.marks and not more.exact):
        append(state, holders, any_member(state, more), many=True)
    for holder in holders:
        holder.series = holder.series.union(*(held.series for held in more.objects))


def any_member(state: State, value: Value) -> Value:
    lists = [held for held in value.objects if held.kind is Kind.LIST]
    if not lists:
        return state.contents(value).blurred().tagged(value.tags)
    found = join_all(read(held, UNKNOWN) for held in lists)
    return state.inherit(UNKNOWN if found is NOTHING else found, value)


def like(state: State, value: Value, at: ir.Site, change: Callable[[Value], Value]) -> Value:
    """New containers with the shape of those in `value`, and each member changed."""
    copies = []
    for held in value.objects:
        copy = state.heap.new(held.kind, at)
        copy.series, copy.name, copy.parents, copy.libraries = held.series, held.name, held.parents, held.libraries
        for key, member in list(held.cells.items()):
            copy.cells[key] = change(member) if key is Slot.REST or type(key) is not Slot else member
        copies.append(copy)
    return Value((), tuple(copies), value.origins, value.marks, value.exact) if copies else value


def entries(state: State, mapping: Value, at: ir.Site) -> tuple[list[tuple[Value, Value]], tuple[Value, Value] | None]:
    """A mapping's known keys with their values, and then what its unknown keys and values may be."""
    cells: dict[Hashable, Value] = {}
    for holder in mapping.objects:
        for key, value in holder.cells.items():
            cells[key] = join(cells.get(key, NOTHING), value)
    known = [
        (state.text(key, at) if type(key) is str else constant(key), state.inherit(value, mapping))
        for key, value in cells.items()
        if key is None or isinstance(key, str | int | float)
    ]
    if Slot.REST not in cells and (known or not mapping.origins):
        return known, None
    rest = state.inherit(cells.get(Slot.REST, UNKNOWN), mapping)
    return known, (Value(origins=state.key_origins(rest)) if not rest.refs else UNKNOWN, rest)


def update(state: State, holders: list[Object], source: Value) -> None:
    for held in source.objects:
        if held.kind in (Kind.MAPPING, Kind.INSTANCE):
            for key, value in list(held.cells.items()):
                surely = len(holders) == len(source.refs) == 1 and type(key) is not Slot
                for holder in holders:
                    (state.heap.write if surely else state.heap.add)(holder, key, value.marked(state.guard.marks))
    if not source.objects:
        for holder in holders:
            # Unknown keys are taken to be new ones; otherwise one such update would blur every setting.
            if source.origins:
                state.heap.add(holder, Slot.REST, source.blurred())
            holder.open = True


def view(state: State, mapping: Value, at: ir.Site, part: Callable[[Value, Value], Value]) -> Value:
    known, rest = entries(state, mapping, at)
    listed = state.heap.sequence(at, [part(*entry) for entry in known], rest and part(*rest))
    series: frozenset[Loop] = frozenset()
    listed.objects[0].series = series.union(*(held.series for held in mapping.objects))
    listed.objects[0].name = VIEW
    return listed


Method: TypeAlias = Callable[[State, Value, CallSite], Value]


def _append(state: State, holder: Value, call: CallSite) -> Value:
    append(state, holder.objects, (call.values or [UNKNOWN])[-1].marked(state.guard.marks))
    return NONE


def _extend(state: State, holder: Value, call: CallSite) -> Value:
    extend(state, holder.objects, call.first)
    return NONE


def _update(state: State, holder: Value, call: CallSite) -> Value:
    for source in (*call.positional, state.heap.mapping(call.at, call.keywords)):
        update(state, holder.objects, source)
    return NONE


def _get(state: State, holder: Value, call: CallSite) -> Value:
    key = call.get(0) or UNKNOWN
    note_lookup(state, holder.objects, key)
    found = join_all(read(held, key) for held in holder.objects)
    if key.is_constant and all(key.consts[0] in held.cells for held in holder.objects):
        return state.inherit(found, holder)
    unsure = found is NOTHING and (not key.is_constant or holder.origins or any(held.open for held in holder.objects))
    found = join(UNKNOWN if unsure else found, call.get(1, "default") or (NONE if key.is_constant else NOTHING))
    found = state.inherit(found, holder)
    return state.got(found, key)


def _setdefault(state: State, holder: Value, call: CallSite) -> Value:
    if all(read(held, call.first) is NOTHING for held in holder.objects):
        store(state, holder.objects, call.first, call.get(1) or NONE)
    return _get(state, holder, CallSite(call.node, call.positional[:1]))


def _position(state: State, holder: Value, call: CallSite) -> Value:
    return Value(marks=call.first.marks, origins=call.first.origins if call.first.marks else ())


def _items(state: State, holder: Value, call: CallSite) -> Value:
    return view(state, holder, call.at, lambda key, value: state.heap.sequence(call.at, (key, value)))


METHODS: dict[str, Method] = {
    **dict.fromkeys(("append", "appendleft", "add", "insert", "put"), _append),
    **dict.fromkeys(("items", "iteritems"), _items),
    **dict.fromkeys(("get", "pop"), _get),
    "extend": _extend,
    "update": _update,
    "setdefault": _setdefault,
    "index": _position,
    "__len__": lambda state, holder, call: state.call_library(("builtins", "len"), call.after(holder)),
    "keys": lambda state, holder, call: view(state, holder, call.at, lambda key, _: key),
    "values": lambda state, holder, call: view(state, holder, call.at, lambda _, value: value),
    "copy": lambda state, holder, call: like(state, holder, call.at, lambda member: member),
}


def fresh(state: State, kind: Kind, at: ir.Site) -> Value:
    """An empty container of unknown length."""
    return reference(state.heap.new(kind, at))
