"""Steps through a script's statements: both sides of a branch, and a loop's body once."""

from abc import ABC, abstractmethod
from dataclasses import replace

from reprocheck.clinical import columns
from reprocheck.clinical.scopes import Scope, Scopes, file_of, join
from reprocheck.clinical.values import FrameValue, listed
from reprocheck.repo import ir


class Statements(ABC):
    def __init__(self, module: ir.Module, scopes: Scopes) -> None:
        self.scopes = scopes
        self.scope = Scope(module, {})
        self.target = ""

    @abstractmethod
    def value(self, node: ir.Expression) -> FrameValue: ...

    def block(self, block: ir.Block) -> None:
        names = self.scope.names
        for statement in block:
            match statement:
                case ir.Assign(targets=(target, *_)):
                    outer, self.target = self.target, ir.dotted(target)
                    self.assign(target, self.value(statement.value))
                    self.target = outer
                case ir.Evaluate():
                    self.value(statement.value)
                case ir.Return():
                    self.scope.results.append(self.value(statement.value))
                case ir.Import(name=str(name)):
                    workspace = self.scopes.workspaces[file_of(statement, self.scope.module)]
                    if name == "*":
                        names |= workspace
                    elif name in workspace:
                        names[statement.alias or name] = workspace[name]
                case ir.If():
                    self._branch(statement)
                case ir.For() | ir.While():
                    before = dict(names)
                    if isinstance(statement, ir.For):
                        self.assign(statement.target, self.value(statement.iterable).element)
                    self.block(statement.body)
                    # A counter is not known after the loop. Frames are as its body left them.
                    join(names, {name: value for name, value in before.items() if value.number is not None})
                case ir.Try():
                    self.block(statement.body)

    def assign(self, target: ir.Expression, value: FrameValue) -> None:
        names = self.scope.names
        match target:
            case ir.Name():
                names[target.name] = value
            case ir.Sequence():
                items = dict(value.items)
                for position, item in enumerate(target.items):
                    self.assign(item, items.get(position, replace(value, items=(), is_list=False)))
            case ir.Index(base=ir.Attribute(name="globalenv"), keys=(ir.Const(value=str(name)),)):
                # rpy2 hands a frame to R.
                names[name] = value
            case ir.Attribute(base=ir.Name(name=name)):
                self.store(name, [target.name], value)
            case ir.Index(base=ir.Name(name=name), keys=(*rows, key)):
                self.store(name, sorted(self.value(key).texts), value, is_partial=not _are_all(rows))
            case ir.Index(base=ir.Attribute(base=ir.Name(name=name), name="loc" | "at"), keys=(*rows, key)):
                self.store(name, sorted(self.value(key).texts), value, is_partial=not _are_all(rows))
            case ir.Index(base=ir.Attribute(base=ir.Name(name=name), name=column)):
                self.store(name, [column], value, is_partial=True)

    def store(self, name: str, keys: list[str], value: FrameValue, *, is_partial: bool = False) -> None:
        """Puts an item in a list, or a column in a frame."""
        holder = self.scope.names.get(name, FrameValue())
        if not holder.is_list:
            # A loop over columns of all kinds converts them, and rescales none.
            for key in keys if len(keys) == 1 or value.column else ():
                holder = columns.stored(holder, key, value.column, is_partial=is_partial)
        elif len(keys) == 1 and (holder.items or holder == listed({})):
            holder = listed(dict(holder.items) | {keys[0]: value})
        else:
            holder = replace(holder | value, items=())
        self.scope.names[name] = holder

    def _branch(self, statement: ir.If) -> None:
        names = self.scope.names
        before, outcomes = dict(names), []
        for is_met, block in ((True, statement.then), (False, statement.otherwise)):
            names.clear()
            names |= before
            self._narrow(statement.condition.test, is_met)
            self.block(block)
            if not (block and isinstance(block[-1], ir.Jump | ir.Return)):
                outcomes.append(dict(names))
        names.clear()
        for outcome in outcomes or [before]:
            join(names, outcome)

    def _narrow(self, test: ir.Expression, is_met: bool) -> None:
        """`if cycle in SKIPPED: continue` leaves the other cycles."""
        match test:
            case ir.Not():
                self._narrow(test.operand, not is_met)
            case ir.Compare(symbol="in" | "==" | "not in" | "!=", left=ir.Name(name=name)):
                held, wanted = self.scope.names.get(name), self.value(test.right)
                is_among = is_met == (test.symbol in ("in", "=="))
                is_exact = wanted.is_list or len(wanted.texts) == 1
                if held and len(held.texts) > 1 and wanted.texts and (is_among or is_exact):
                    texts = held.texts & wanted.texts if is_among else held.texts - wanted.texts
                    self.scope.names[name] = replace(held, texts=texts)


def _are_all(rows: list[ir.Expression]) -> bool:
    return all(isinstance(key, ir.Slice) and not (key.start or key.stop) for key in rows)
