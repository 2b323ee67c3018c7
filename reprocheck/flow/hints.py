"""Paths, keys and flags that ask for one split, and the rows that they load."""

import posixpath
from functools import lru_cache

from reprocheck.flow import vocabulary
from reprocheck.flow.heap import contents
from reprocheck.flow.partitions import partition
from reprocheck.flow.provenance import (
    Basis,
    Origin,
    Origins,
    Role,
    Stage,
    Trace,
    only,
    roles,
    sole_role,
    surest,
)
from reprocheck.flow.run import Run
from reprocheck.flow.values import HOLE, Call, Kind, Value
from reprocheck.repo import Codebase, ir


def hint(run: Run, role: Role, at: ir.Site, written: str, basis: Basis = Basis.LOAD) -> Origins:
    """The origin of a path, key or flag that asks for one split."""
    note = f"`{written.replace(HOLE, '…')}` names the {role.value} split"
    known = len(run.seen.partitions)
    part = partition(run, "hint", role, basis, at)
    part.loaded &= len(run.seen.partitions) == known
    return (Origin(part, Stage.KEY, Trace(at, note)),)


@lru_cache(maxsize=1)
def _trained_subjects(codebase: Codebase) -> set[frozenset[str]]:
    """What the code's names and strings for training or validation data are about: "users" for `train_users`."""
    nodes = (node for module in codebase.modules.values() for node in module.nodes)
    written = {str(node.value) if type(node) is ir.Const else getattr(node, "name", None) or "" for node in nodes}
    counterparts = (Role.TRAIN, Role.VALIDATION)
    return {vocabulary.about(text) for text in written if vocabulary.role_of_name(text) in counterparts}


def is_split_word(run: Run, written: str) -> bool:
    """A `blood_test` is a column and not a split, unless there is a `blood_train` too."""
    subject = vocabulary.about(written)
    return not subject or "/" in written or "." in written or subject in _trained_subjects(run.codebase)


def text(run: Run, written: str, at: ir.Site) -> Value:
    role = vocabulary.role_of_text(written)
    if role is None or (role is Role.TEST and at.path in run.codebase.modules and not is_split_word(run, written)):
        return Value((written,), exact=True)
    stem, suffix = posixpath.splitext(posixpath.basename(written))
    basis = Basis.FILE if suffix and vocabulary.role_of_text(stem) else Basis.LOAD
    if basis is Basis.LOAD and any(vocabulary.says(folder, "output_folders") for folder in written.split("/")[:-1]):
        return Value((written,), exact=True)
    return Value((written,), origins=hint(run, role, at, written, basis), exact=True)


def hints_in(run: Run, call: Call) -> Origins:
    """The split that a call's arguments ask for, if they agree. One argument alone may ask for either of two."""
    asked = [_keys(value) for value in call.positional if value.origins or value.refs]
    for keyword, value in call.keywords.items():
        flag = run.truth(value) if value.all(bool) else None
        trains = flag is not None and keyword.lower() in vocabulary.listed("training_flags")
        if trains or (flag and keyword.lower() in vocabulary.listed("test_flags")):
            asked.append(hint(run, Role.TRAIN if trains and flag else Role.TEST, call.at, f"{keyword}={flag}"))
        elif value.origins and (keyword == "name" or not vocabulary.says(keyword, "labels")):
            asked.append(_keys(value))
    asked = [keys for keys in asked if keys]
    if not asked:
        return ()
    if len(asked) == 1 and roles(asked[0]) == {Role.VALIDATION, Role.TEST} and not call.first.refs:
        return asked[0]
    together = surest(tuple(key for keys in asked for key in keys))
    return together[:1] if sole_role(together) else ()


def _keys(value: Value) -> Origins:
    lists = value.refs and all(held.kind is Kind.LIST for held in value.objects)
    return only(Stage.KEY, (contents(value) if lists else value).origins)


def load(keys: Origins, at: ir.Site, source: Origins = ()) -> Origins:
    """The rows that these keys ask for, out of `source` if there is one."""
    for key in keys:
        key.partition.loaded = True
        key.partition.adopt(source)
    return tuple(Origin(key.partition, Stage.ROWS, key.trace.then(at, "which is loaded here")) for key in keys)
