"""Follows data frames through calls, from where they are read to the survey designs and models that use them.

It asks only what has happened to a frame's rows, cycles and weights, so it is far lighter than the interpreter that
follows partitions. The scripts are gone through again until what they save for each other has had time to spread.
"""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import replace

from reprocheck.clinical import columns, strings, tables
from reprocheck.clinical.analyses import Frames
from reprocheck.clinical.arguments import Arguments
from reprocheck.clinical.expressions import Expressions
from reprocheck.clinical.files import SavedFrames
from reprocheck.clinical.scopes import Names, Scope, Scopes
from reprocheck.clinical.syntax import CUES, callee_of, conjuncts, is_called, words_in
from reprocheck.clinical.values import FrameValue, Key, listed, merged, text
from reprocheck.records.run import FileUse
from reprocheck.repo import ir
from reprocheck.repo.r import lower_r

# A script saves for another, which saves for another.
_PASSES = 5


def follow_frames(modules: Sequence[ir.Module], uses: Iterable[FileUse] = ()) -> Frames:
    """`uses` are the files that the runs read and write."""
    scopes, files = Scopes(), SavedFrames(uses)
    for number in range(_PASSES):
        found, saved, workspaces = Frames(), files.saved, dict(scopes.workspaces)
        scopes.start_pass()
        files.start_pass()
        walks = {module.path: _Walk(module, scopes, found, files) for module in modules}
        for walk in walks.values():
            walk.script()
        # The last to be defined mostly call the others, so they go first.
        while uncalled := [function for function in scopes.closures if function not in scopes.entered]:
            for function in (function for function in reversed(uncalled) if function not in scopes.entered):
                walks[function.at.path].enter(function, [], {})
        if number and files.saved == saved and scopes.workspaces == workspaces:
            break
    return found


class _Walk(Expressions):
    def __init__(self, module: ir.Module, scopes: Scopes, found: Frames, files: SavedFrames) -> None:
        super().__init__(module, scopes, found)
        self._script, self._files = self.scope, files

    def script(self) -> None:
        self.block(self._script.module.body)
        self.scopes.workspaces[posixpath.basename(self._script.module.path)] = self._script.names

    def enter(self, function: ir.Function, plain: list[FrameValue], named: Names) -> tuple[FrameValue, Names]:
        """What a function returns, and its names as it leaves them."""
        outer, closure = self.scope, self.scopes.closures[function]
        # R sources a file into the caller's workspace.
        is_sourced = closure.module.language == "r" and closure.module is not self._script.module
        scope = Scope(closure.module, closure.names | (self._script.names if is_sourced else {}), function)
        self.scope, positions = scope, iter(plain)
        for parameter in function.parameters:
            if parameter.stars:
                value: FrameValue | None = merged(positions)
            else:
                value = FrameValue() if parameter.name == "self" else named.get(parameter.name) or next(positions, None)
            scope.names[parameter.name] = value or (
                self.value(parameter.default) if parameter.default else FrameValue()
            )
        self.scopes.entered.add(function)
        self.scopes.stack.append(function)
        self.block(function.body)
        self.scopes.stack.pop()
        self.scope = outer
        return merged(scope.results), scope.names

    def call(self, call: ir.Call) -> FrameValue:
        if isinstance(call.callee, ir.Function):
            # R's braces.
            self.block(call.callee.body[:-1])
            last = call.callee.body[-1:]
            if last and isinstance(last[0], ir.Return):
                return self.value(last[0].value)
            self.block(last)
            return FrameValue()
        given = self._arguments(call)
        if called := self.scopes.called_by(call, self.scope.module):
            return merged([self._call_own(function, given) for function in called])
        self._note_grouping(given)
        function, module = self.scope.function, self.scope.module
        labels = f"{self.target} {function.name if function else ''}"
        if made := self.found.record(given, labels, self._scripts, module):
            return made
        return self._on_files(given) or self._on_lists(given) or self._on_rows(given) or _computed(given, self.scope)

    @property
    def _scripts(self) -> frozenset[str]:
        return frozenset([self.scope.module.path, self._script.module.path])

    def _arguments(self, call: ir.Call) -> Arguments:
        """In R, the arguments after a frame may name its columns, and `mutate` sees those that it has just made."""
        receiver = self.value(call.callee.base) if isinstance(call.callee, ir.Attribute) else None
        name, is_r = callee_of(call), self.scope.module.language == "r"
        sets_columns = is_called("sets_columns", name)
        takes_data = any(is_called(cue, name) for cue in ("declares_design", "fits"))
        if not (is_r and call.arguments and (sets_columns or takes_data)):
            return Arguments(call, receiver, [self.value(item) for item in call.arguments])
        named = (item for item in call.arguments if isinstance(item, ir.Keyword) and item.name == "data")
        is_second = is_called("fits", name) and len(call.arguments) > 1
        data = next(named, call.arguments[is_second])
        frame = subject = self.value(data)
        values = []
        for item in call.arguments:
            with self.within(frame):
                value = subject if item is data else self.value(item)
            if isinstance(item, ir.Name) and takes_data and value == FrameValue():
                value = text(item.name)
            elif (
                isinstance(item, ir.Keyword)
                and isinstance(item.value, ir.Name)
                and takes_data
                and value == FrameValue()
            ):
                value = text(item.value.name)
            elif isinstance(item, ir.Keyword) and sets_columns and item is not data:
                frame = columns.stored(frame, item.name, value.column or columns.column_named(frame, value))
            values.append(value)
        values[call.arguments.index(data)] = frame
        return Arguments(call, receiver, values)

    def _call_own(self, function: ir.Function, given: Arguments) -> FrameValue:
        if not self.scopes.may_enter(function, self._script.module.path):
            return given.subject.history
        result, names = self.enter(function, given.plain, given.named)
        # A Python function may have set columns of the caller's own frame.
        for item, parameter in zip(given.call.arguments, function.parameters, strict=False):
            before = self.scope.names.get(item.name) if isinstance(item, ir.Name) else None
            if before and isinstance(item, ir.Name) and self.scope.module.language == "python":
                after = replace(before, columns=names[parameter.name].columns)
                self.scope.names[item.name] = before | after if before.is_frame else before
        return result

    def _note_grouping(self, given: Arguments) -> None:
        if given.calls("groups_rows"):
            callee = given.call.callee
            column = callee.base if isinstance(callee, ir.Attribute) and given.name == "unique" else None
            by = (column,) if column else given.call.arguments
            words = f"{words_in(*by)} {' '.join(sorted(merged(given.values).texts))}"
            self.found.by_cluster |= self._scripts if CUES.has("cluster_column", words.replace("_", " ")) else set()
        for design in (value for value in (given.receiver, *given.values) if value and value.is_design):
            pairs = zip(given.call.arguments, given.values, strict=True)
            # A model's formula adjusts for the cycle, and still pools them.
            others = (item for item, value in pairs if value is not design and not _is_formula(value))
            if any(tables.tests_cycle(test) for item in others for test in conjuncts(item)):
                self.found.by_cycle |= design.made_by

    def _on_files(self, given: Arguments) -> FrameValue | None:
        call = given.call
        texts = merged(value for value in given.values if not value.is_frame).texts
        if given.name == "r" and "svydesign(" in "".join(texts):
            self._run_r(call.arguments[0])
        elif given.name == "download.file" and len(given.plain) > 1 and not given.plain[1].texts:
            destination = call.arguments[1]
            self.assign(destination.target if isinstance(destination, ir.Bind) else destination, given.plain[0])
        elif given.calls("writes"):
            frames = (value for value in (given.subject, *given.values) if value.is_frame)
            self._files.write(call, texts, next(frames, FrameValue()))
            for file in self._files.names("writes", call.at, texts) if given.name == "save" else ():
                saved = zip(call.arguments, given.values, strict=True)
                self.scopes.workspaces[file] |= {item.name: value for item, value in saved if isinstance(item, ir.Name)}
        elif given.calls("reads") and not given.subject.is_frame:
            path = given.named.get("file") or next(iter(given.values), FrameValue())
            if given.calls("reads_by_year"):
                year = given.named.get("year") or next(iter(given.plain[1:]), FrameValue())
                path = strings.concatenated([year, path], "/")
            for file in self._files.names("reads", call.at, path.texts) if given.name == "load" else ():
                self.scope.names |= self.scopes.workspaces[file]
            frame = self._files.read(call, path.texts)
            return replace(frame, pooled_at=frame.pooled_at or call.at) if path.is_list else frame
        return None

    def _run_r(self, code: ir.Expression) -> None:
        """rpy2's `r('''...''')`, where the string's lines are those of the file."""
        at, source = code.at, str(code.value) if isinstance(code, ir.Const) else ""
        if source.count("\n") <= at.end_line - at.line:
            outer = self.scope
            self.scope = replace(outer, module=lower_r(at.path, "\n" * (at.line - 1) + source, at.cell))
            self.block(self.scope.module.body)
            self.scope = outer

    def _on_lists(self, given: Arguments) -> FrameValue | None:
        call, receiver = given.call, given.receiver
        if receiver is None and given.name in ("c", "list", "dict", "vector"):
            if given.name == "vector" or (given.name != "c" and len(given.plain) == 1 and given.plain[0].is_list):
                return listed({}) if given.name == "vector" else given.plain[0]
            keys = (item.name if isinstance(item, ir.Keyword) else n for n, item in enumerate(call.arguments))
            made = listed(dict[Key, FrameValue](zip(keys, given.values, strict=True)))
            return replace(made, items=()) if given.name == "c" and any(v.is_list for v in given.values) else made
        if receiver and receiver.is_list and isinstance(call.callee, ir.Attribute):
            if given.name in ("append", "extend") and isinstance(call.callee.base, ir.Name):
                self.store(call.callee.base.name, [], merged(given.values))
            pairs = (listed({0: text(str(key)), 1: item}) for key, item in receiver.items)
            if given.name == "items":
                return listed(dict[Key, FrameValue](enumerate(pairs)))
            return listed({0: text(*(str(key) for key, _ in receiver.items))}) if given.name == "keys" else None
        return self._mapped(given) if receiver is None and given.calls("maps") else None

    def _mapped(self, given: Arguments) -> FrameValue | None:
        arguments, script = given.call.arguments, self._script.module.path
        inline = [item for item in arguments if isinstance(item, ir.Function)]
        called = inline or [f for item in arguments[1:2] for f in self.scopes.named(ir.dotted(item), self.scope.module)]
        element = given.subject.element
        if called:
            entered = (f for f in called if self.scopes.may_enter(f, script))
            result = merged([self.enter(function, [element], {})[0] for function in entered])
        elif any(is_called("reads", ir.dotted(item)) for item in arguments[1:2]):
            result = self._files.read(given.call, element.texts)
        else:
            return None
        if given.calls("stacks") and result.is_frame:
            return tables.stacked([result], given.call.at)
        return replace(result, is_list=True, items=(), number=None)

    def _on_rows(self, given: Arguments) -> FrameValue | None:
        call, frame = given.call, given.subject
        if given.calls("drops_rows") or given.calls("drops_missing"):
            conditions = call.arguments[0 if given.receiver else 1 :]
            return self.dropping(frame, call.at, conditions, is_for_missing=given.calls("drops_missing"))
        if given.receiver and given.calls("sets_columns"):
            made = {name: value.column for name, value in given.named.items()}
            for old, new in given.named["columns"].items if "columns" in given.named else ():
                made |= dict.fromkeys(sorted(new.texts), columns.column_of(frame, str(old)))
            for name, column in made.items():
                frame = columns.stored(frame, name, column)
            return frame
        return tables.combined(given)


def _is_formula(value: FrameValue) -> bool:
    return any("~" in written.lstrip("~") for written in value.texts)


def _computed(given: Arguments, scope: Scope) -> FrameValue:
    """Any other call keeps the history of the frame that it is given, or the one string."""
    if string := strings.built(given):
        return string
    subject = given.subject
    if given.calls("converts") and not given.subject.is_frame:
        return subject
    kept = subject if subject.is_frame or not given.values else given.values[0]
    with_texts = [value for value in (given.receiver, *given.values) if value and value.texts]
    texts = with_texts[0].texts if len(with_texts) == 1 and not (kept.is_frame or kept.is_list) else frozenset()
    column = columns.returned(given, scope.frame or FrameValue())
    if given.name == "get" and subject.is_frame and given.plain:
        named = columns.column_named(subject, given.plain[0])
        column = named and (named | other if (other := given.plain[-1].column) else named)
    made_by = subject.made_by if given.receiver else kept.history.made_by
    return replace(kept.history, column=column, texts=texts, made_by=made_by)
