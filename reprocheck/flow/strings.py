"""Builds strings from parts that may be only partly known, so that paths and keys can be followed."""

import re
from collections.abc import Callable, Iterable

from reprocheck.flow import hints, vocabulary
from reprocheck.flow.heap import contents, items_of
from reprocheck.flow.provenance import Basis, Origins, Stage, at_least, merge, only
from reprocheck.flow.run import Run
from reprocheck.flow.values import HOLE, UNKNOWN, Call, Value, constant, is_partial, join_all, unite

_MOST_SPELLINGS = 4
_LONGEST = 300
_LONGEST_OPERAND = 2_000
_HOLES = re.compile(f"{HOLE}+")
_PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[-+ #0-9.]*[a-zA-Z]")
_BRACE_FIELD = re.compile(r"\{(\w*)[^{}]*\}")


def compose(parts: Iterable[Value]) -> Value:
    spellings, exact, marks = [""], True, UNKNOWN.marks
    origins: Origins = ()
    for part in parts:
        pieces = [str(const) for const in part.consts]
        if not pieces or not (part.exact or part.setting):
            pieces = [*(pieces if part.texts else ()), HOLE]
        spellings = [(spelling + piece)[-_LONGEST:] for spelling in spellings for piece in pieces]
        exact &= len(spellings) <= _MOST_SPELLINGS and (part.exact or not part.setting)
        del spellings[_MOST_SPELLINGS:]
        flat = contents(part)
        origins, marks = origins + flat.origins, unite(marks, flat.marks)
    spelled = tuple(dict.fromkeys(_HOLES.sub(HOLE, spelling) for spelling in spellings))
    if origins:
        origins = merge(at_least(Stage.ROWS, origins) or _hints(spelled, origins))
    return Value(spelled, (), origins, marks, exact)


def _hints(spellings: tuple[str, ...], keys: Origins) -> Origins:
    """The keys that the finished string still speaks of: in `test/train.csv` only the last counts."""
    spoken = {vocabulary.role_of_text(spelling) for spelling in spellings} - {None}
    if spoken:
        return tuple(key for key in keys if key.role in spoken)
    return () if " " in spellings[0] else tuple(key for key in keys if key.partition.basis is Basis.NAME)


def separated(parts: list[Value], separator: Value) -> Value:
    return compose([piece for part in parts for piece in (separator, part)][1:])


def interpolate(template: Value, arguments: Call) -> Value:
    """`template % arguments`."""
    return _fill(template, _PERCENT_FIELD, arguments)


def _fill(template: Value, field: re.Pattern[str], call: Call) -> Value:
    def spelled(text: str) -> Value:
        parts, position = [], 0
        for number, found in enumerate(field.finditer(text)):
            name = found.group(field.groups) if field.groups else ""
            place = int(name) if name.isdigit() else name or number
            parts += [constant(text[position : found.start()]), call.get(place) or call.loose or UNKNOWN]
            position = found.end()
        unspoken = (Value(("",), (), only(Stage.KEY, template.origins), template.marks, exact=True),)
        shown = (_unseen(value) for value in call.values)
        return compose([*parts, constant(text[position:]), *unspoken, *shown])

    return join_all(map(spelled, template.texts)) if template.texts else compose([template, *call.values])


def _unseen(value: Value) -> Value:
    """An empty string that carries what the value does, for fields that we could not match to their arguments."""
    flat = contents(value)
    return Value(("",), (), at_least(Stage.ROWS, flat.origins), flat.marks, exact=True)


def may_equal(left: object, right: object) -> bool:
    if type(left) is not str or type(right) is not str or not (HOLE in left or HOLE in right):
        return left == right
    pattern, text = (left, right) if HOLE in left else (right, left)
    first, *middle, last = pattern.split(HOLE)
    position = len(first)
    for piece in middle:
        if (position := text.find(piece, position)) < 0:
            return False
        position += len(piece)
    return text.startswith(first) and text.endswith(last, position)


def _format(run: Run, text: Value, call: Call) -> Value:
    return _fill(text, _BRACE_FIELD, call)


def _join(run: Run, text: Value, call: Call) -> Value:
    items = items_of(call.first)
    return separated(items, text) if items else compose([contents(call.first).blurred()])


def _plain(method: str) -> Callable[[Run, Value, Call], Value]:
    """A method that is safe to apply for real to known strings."""

    def apply(run: Run, text: Value, call: Call) -> Value:
        is_short = all(len(known) <= _LONGEST_OPERAND for value in (text, *call.values) for known in value.texts)
        if not is_short or not all(value.is_constant for value in call.values):
            return text.blurred()
        try:
            results = [getattr(known, method)(*(value.consts[0] for value in call.values)) for known in text.texts]
        except (TypeError, ValueError, OverflowError):
            return text.blurred()
        return join_all(_result(run, text, result, call) for result in results)

    return apply


def _result(run: Run, text: Value, result: str | bool | list[str], call: Call) -> Value:
    whole = text.exact and not any(map(is_partial, text.consts))
    if isinstance(result, bool):
        return Value((result,), exact=whole)
    if isinstance(result, list):
        pieces = [hints.text(run, piece, call.at) for piece in result]
        return run.heap.sequence(call.at, pieces) if whole else text.blurred()
    same_role = vocabulary.role_of_text(result) is vocabulary.role_of_text(text.texts[0])
    origins = text.origins if same_role else hints.text(run, result, call.at).origins
    return Value((result[:_LONGEST],), (), origins, text.marks, text.exact, text.setting)


def _with_name(run: Run, path: Value, call: Call) -> Value:
    """A path's sibling. The last part is the one that names a split."""
    return separated([UNKNOWN, call.first], constant("/"))


_TRIMS = ("strip", "rstrip", "lstrip", "removeprefix", "removesuffix")
_PLAIN = (*_TRIMS, "lower", "upper", "capitalize", "replace", "split", "rsplit", "startswith", "endswith")
METHODS = {"format": _format, "join": _join, "with_name": _with_name} | {method: _plain(method) for method in _PLAIN}
