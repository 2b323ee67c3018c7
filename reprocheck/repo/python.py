"""Lowers Python 2 and 3 to the IR."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from sys import intern

from tree_sitter import Node

from reprocheck.repo import ir
from reprocheck.repo.syntax import Lowering, children, is_deeper, parse, text
from reprocheck.repo.words import unescape, words_in

_SEQUENCES = {"tuple", "list", "set", "expression_list", "pattern_list", "tuple_pattern", "list_pattern"}
_COMPREHENSIONS = {"list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension"}
_WRAPPERS = {"parenthesized_expression", "await", "as_pattern_target", "case_pattern", "type"}
_CONSTANTS: dict[str, ir.Constant] = {"true": True, "false": False, "none": None}
_JUMPS = {"break_statement": "break", "continue_statement": "continue"}
_INERT = {"pass_statement", "assert_statement", "future_import_statement", "exec_statement"}
# A deferred body is lowered from deep inside other work, where it must not be what overflows the stack.
_DEEPEST_DEFERRED = 100
# An expression that is tested twice is written out twice, up to this many nodes. A larger one is given a name.
_LARGEST_REPEATED = 32
_REPEATED = "<compared>"
# A syntax tree takes far more memory than its source, so in a large repository a deferred body is parsed again.
_KEPT_TREES = 128


def lower_python(path: str, source: str, cell: int | None = None) -> ir.Module:
    lowering = _Python(path, cell, source.encode(errors="replace"))
    root = _tree(lowering.source)
    return ir.Module(path, "python", lowering.block(root), tuple(lowering.damage(root)))


@lru_cache(maxsize=_KEPT_TREES)
def _tree(source: bytes) -> Node:
    return parse("python", source.decode())


class _Body(ir.Deferred):
    def __init__(self, lowering: "_Python", node: Node) -> None:
        self._lowering = lowering
        self._span = slice(node.start_byte, node.end_byte)

    @cached_property
    def block(self) -> ir.Block:
        node = _tree(self._lowering.source).descendant_for_byte_range(self._span.start, self._span.stop)
        while node is not None and node.type != "block":
            node = node.parent
        return self._lowering.block(node)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words_in(self._lowering.source[self._span].decode()))


class _Python(Lowering):
    """A method `_x` lowers the expression that tree-sitter calls `x`; `statement` dispatches the statements."""

    def __init__(self, path: str, cell: int | None, source: bytes) -> None:
        super().__init__(path, cell)
        self.source = source
        self.yields = 0

    def word(self, node: Node | None) -> str:
        """The text of a name or an operator. Equal words share one string."""
        return intern(self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")) if node else ""

    def block(self, node: Node | None) -> ir.Block:
        return tuple([lowered for child in children(node) for lowered in self.statement(child)])

    def statement(self, node: Node) -> Iterator[ir.Statement]:
        at, field = self.site(node), node.child_by_field_name
        match node.type:
            case "assignment":
                yield from self.assignment(node)
            case "block" | "expression_statement" | "ERROR":
                yield from self.block(node)
            case "augmented_assignment":
                target = self.field(node, "left")
                operands = (target, self.field(node, "right"))
                yield ir.Assign(at, (target,), ir.Operation(at, text(field("operator")), operands))
            case "function_definition" | "class_definition" | "decorated_definition":
                yield from self.definition(node)
            case "if_statement":
                yield from self.branches([node, *node.children_by_field_name("alternative")])
            case "match_statement":
                yield from self.cases(node)
            case "for_statement":
                yield ir.For(at, self.field(node, "left"), self.field(node, "right"), self.block(field("body")))
                yield from self.block(field("alternative"))
            case "while_statement":
                yield ir.While(at, self.test(field("condition") or node), self.block(field("body")))
            case "with_statement":
                for item in children(children(node)[0]):
                    yield self.with_item(item)
                yield from self.block(field("body"))
            case "try_statement":
                yield from self.attempt(node)
            case "return_statement":
                values = children(node)
                yield ir.Return(at, self.expression(values[0]) if values else ir.Const(at, None))
            case "delete_statement":
                yield from self.deletions(self.first(node))
            case "print_statement":
                printed = tuple(map(self.expression, node.children_by_field_name("argument")))
                yield ir.Evaluate(at, ir.Call(at, ir.Name(at, "print"), printed))
            case "import_statement" | "import_from_statement":
                yield from self.imports(node)
            case "global_statement" | "nonlocal_statement":
                yield ir.Outer(at, tuple(map(text, children(node))))
            case "raise_statement":
                raised = [name for child in children(node)[:1] for name in _class_names(child)]
                yield ir.Jump(at, "raise", raised[0] if raised else "")
            case kind if kind in _JUMPS:
                yield ir.Jump(at, _JUMPS[kind])
            case kind if kind not in _INERT and kind != "string":
                yield ir.Evaluate(at, self.expression(node))

    def deletions(self, target: ir.Expression) -> Iterator[ir.Statement]:
        """Only the deletion of an item matters, since it takes a column out of a table."""
        for item in target.items if isinstance(target, ir.Sequence) else [target]:
            if isinstance(item, ir.Index):
                yield ir.Evaluate(item.at, ir.Call(item.at, ir.Attribute(item.at, item.base, "__delitem__"), item.keys))

    def assignment(self, node: Node) -> Iterator[ir.Statement]:
        targets = []
        value: Node | None = node
        while value is not None and value.type == "assignment":
            targets.append(self.field(value, "left"))
            value = value.child_by_field_name("right")
        if value is not None:
            yield ir.Assign(self.site(node), tuple(targets), self.expression(value))

    def definition(self, node: Node) -> Iterator[ir.Statement]:
        decorators = tuple(self.first(child) for child in children(node) if child.type == "decorator")
        node = node.child_by_field_name("definition") or node
        at, name, body = self.site(node), text(node.child_by_field_name("name")), node.child_by_field_name("body")
        defined: ir.Expression
        if node.type == "class_definition":
            bases = self.each(node.child_by_field_name("superclasses"))
            annotated = [child for child in children(body) if child.child_by_field_name("type")]
            fields = tuple(text(child.child_by_field_name("left")) for child in annotated)
            annotations = tuple(self.field(child, "type") for child in annotated)
            defined = ir.Class(at, name, bases, self.block(body), decorators, fields, annotations)
        else:
            outer_yields, self.yields = self.yields, 0
            code = _Body(self, body) if body and self.can_wait(body) else self.block(body)
            defined = ir.Function(at, name, self.parameters(node), code, decorators, generates=self.yields > 0)
            self.yields = outer_yields
        yield ir.Assign(at, (ir.Name(at, name),), defined)

    def can_wait(self, body: Node) -> bool:
        """Whether a function's body meets the terms of `ir.Deferred`."""
        written = self.source[body.start_byte : body.end_byte]
        if not written:
            # An empty body could not be found again by its span.
            return False
        return not (body.has_error or b"import" in written or b"yield" in written or is_deeper(body, _DEEPEST_DEFERRED))

    def parameters(self, function: Node) -> tuple[ir.Parameter, ...]:
        lowered = []
        after_star = False
        for node in children(function.child_by_field_name("parameters")):
            if node.type == "keyword_separator":
                after_star = True
            elif not node.type.endswith("_separator"):
                named = node.child_by_field_name("name") or (children(node)[0] if "typed" in node.type else node)
                written, default = text(named), node.child_by_field_name("value")
                name = written.lstrip("*")
                stars = len(written) - len(name)
                value = default and self.expression(default)
                lowered.append(ir.Parameter(self.site(node), name, value, stars, after_star and not stars))
                after_star = after_star or stars > 0
        return tuple(lowered)

    def branches(self, clauses: list[Node]) -> ir.Block:
        rest: ir.Block = ()
        for clause in reversed(clauses):
            if test := clause.child_by_field_name("condition"):
                then = self.block(clause.child_by_field_name("consequence"))
                rest = (ir.If(self.site(clause), self.test(test), then, rest),)
            else:
                rest = self.block(clause.child_by_field_name("body"))
        return rest

    def cases(self, node: Node) -> ir.Block:
        first, subject = self.repeated(node.child_by_field_name("subject") or node)
        rest: ir.Block = ()
        for clause in reversed(children(node.child_by_field_name("body"))):
            at, then = self.site(clause), self.block(clause.child_by_field_name("consequence"))
            pattern = (children(clause) or [clause])[0]
            if text(pattern) == "_":
                rest = then
            else:
                test = ir.Compare(at, "==", subject, self.expression(pattern))
                wording = f"{text(node.child_by_field_name('subject'))} == {text(pattern)}"
                rest = (ir.If(at, ir.Condition(at, test, wording), then, rest),)
        return rest if first is subject else (ir.Evaluate(first.at, first), *rest)

    def repeated(self, node: Node) -> tuple[ir.Expression, ir.Expression]:
        """An expression as it is first used, and as it is used again. This keeps the IR linear in the code's size."""
        value = self.expression(node)
        if node.descendant_count <= _LARGEST_REPEATED:
            return value, value
        name = ir.Name(value.at, _REPEATED)
        return ir.Bind(value.at, name, value), name

    def with_item(self, item: Node) -> ir.Statement:
        at, value = self.site(item), item.child_by_field_name("value")
        if value is not None and value.type == "as_pattern":
            return ir.Assign(at, (self.field(value, "alias"),), self.first(value))
        return ir.Evaluate(at, self.first(item))

    def attempt(self, node: Node) -> Iterator[ir.Statement]:
        def clauses(kind: str) -> list[tuple[Node, Node]]:
            found = (clause for clause in children(node) if clause.type.startswith(kind))
            return [(clause, part) for clause in found for part in children(clause) if part.type == "block"]

        def blocks(kind: str) -> list[ir.Block]:
            return [self.block(part) for _, part in clauses(kind)]

        caught = tuple(_class_names(children(clause)[0]) for clause, _ in clauses("except"))
        body = sum(blocks("else"), self.block(node.child_by_field_name("body")))
        heads = (part for clause, block in clauses("except") for part in children(clause) if part != block)
        names = tuple(text(head.child_by_field_name("alias") or head) for head in heads)
        yield ir.Try(self.site(node), body, tuple(blocks("except")), caught, names)
        yield from sum(blocks("finally"), ())

    def imports(self, node: Node) -> Iterator[ir.Statement]:
        at, module = self.site(node), text(node.child_by_field_name("module_name")).replace(" ", "")
        if any(child.type == "wildcard_import" for child in children(node)):
            yield ir.Import(at, module, "*", None)
        for imported in node.children_by_field_name("name"):
            name = text(imported.child_by_field_name("name") or imported)
            alias = text(imported.child_by_field_name("alias")) or None
            yield ir.Import(at, module, name, alias) if module else ir.Import(at, name, None, alias)

    def expression(self, node: Node) -> ir.Expression:
        return _EXPRESSIONS.get(node.type, _Python.unknown)(self, node)

    def unknown(self, node: Node) -> ir.Expression:
        return ir.Operation(self.site(node), "?", self.each(node))

    def constant(self, node: Node) -> ir.Expression:
        return ir.Const(self.site(node), _CONSTANTS[node.type])

    def sequence(self, node: Node) -> ir.Expression:
        return ir.Sequence(self.site(node), self.each(node))

    def each(self, node: Node | None) -> tuple[ir.Expression, ...]:
        return tuple([self.expression(child) for child in children(node)])

    def first(self, node: Node) -> ir.Expression:
        inner = children(node)
        return self.expression(inner[0]) if inner else ir.Operation(self.site(node), "?", ())

    def field(self, node: Node, name: str) -> ir.Expression:
        child = node.child_by_field_name(name)
        return self.expression(child) if child else ir.Operation(self.site(node), "?", ())

    def test(self, node: Node) -> ir.Condition:
        return self.condition(node, self.expression(node))

    def comprehension(self, node: Node) -> ir.Expression:
        at = self.site(node)
        body: ir.Block = (ir.Evaluate(at, ir.Yield(at, self.field(node, "body"))),)
        for clause in reversed(children(node)):
            if clause.type == "for_in_clause":
                body = (ir.For(at, self.field(clause, "left"), self.field(clause, "right"), body),)
            elif clause.type == "if_clause":
                body = (ir.If(at, self.test((children(clause) or [clause])[0]), body, ()),)
        return ir.Comprehension(at, body, keyed=node.type == "dictionary_comprehension")

    def _identifier(self, node: Node) -> ir.Expression:
        return ir.Name(self.site(node), self.word(node))

    def _integer(self, node: Node) -> ir.Expression:
        try:
            return ir.Const(self.site(node), int(text(node).rstrip("lL"), 0))
        except ValueError:
            return self._float(node)

    def _float(self, node: Node) -> ir.Expression:
        try:
            return ir.Const(self.site(node), float(text(node)))
        except ValueError:
            return ir.Operation(self.site(node), "?", ())

    def _string(self, node: Node) -> ir.Expression:
        at = self.site(node)
        parts = [
            self.field(part, "expression") if part.type == "interpolation" else ir.Const(at, unescape(text(part)))
            for part in node.named_children[1:-1]
        ]
        if len(parts) == 1 and isinstance(parts[0], ir.Const):
            return parts[0]
        return ir.Text(at, tuple(parts)) if parts else ir.Const(at, "")

    def _concatenated_string(self, node: Node) -> ir.Expression:
        return ir.Text(self.site(node), self.each(node))

    def _attribute(self, node: Node) -> ir.Expression:
        name = self.word(node.child_by_field_name("attribute"))
        return ir.Attribute(self.site(node), self.field(node, "object"), name)

    def _subscript(self, node: Node) -> ir.Expression:
        keys = tuple(map(self.expression, node.children_by_field_name("subscript")))
        return ir.Index(self.site(node), self.field(node, "value"), keys or (ir.Slice(self.site(node)),))

    def _generic_type(self, node: Node) -> ir.Expression:
        return ir.Index(self.site(node), self.first(node), self.each(children(node)[-1]))

    def _union_type(self, node: Node) -> ir.Expression:
        return ir.Operation(self.site(node), "|", self.each(node))

    def _slice(self, node: Node) -> ir.Expression:
        bounds: list[ir.Expression | None] = [None]
        for child in node.children:
            if child.type == ":":
                bounds.append(None)
            elif child.type != "comment":
                bounds[-1] = self.expression(child)
        return ir.Slice(self.site(node), *bounds[:3])

    def _ellipsis(self, node: Node) -> ir.Expression:
        return ir.Slice(self.site(node))

    def _call(self, node: Node) -> ir.Expression:
        given = node.child_by_field_name("arguments")
        arguments = (self.expression(given),) if given and given.type in _COMPREHENSIONS else self.each(given)
        return ir.Call(self.site(node), self.field(node, "function"), arguments)

    def _keyword_argument(self, node: Node) -> ir.Expression:
        return ir.Keyword(self.site(node), self.word(node.child_by_field_name("name")), self.field(node, "value"))

    def _list_splat(self, node: Node) -> ir.Expression:
        return ir.Splat(self.site(node), self.first(node))

    _list_splat_pattern = _list_splat

    def _dictionary_splat(self, node: Node) -> ir.Expression:
        return ir.Splat(self.site(node), self.first(node), keywords=True)

    def _dictionary(self, node: Node) -> ir.Expression:
        return ir.Mapping(self.site(node), self.each(node))

    def _pair(self, node: Node) -> ir.Expression:
        return ir.Pair(self.site(node), self.field(node, "key"), self.field(node, "value"))

    def _binary_operator(self, node: Node) -> ir.Expression:
        operands = (self.field(node, "left"), self.field(node, "right"))
        return ir.Operation(self.site(node), self.word(node.child_by_field_name("operator")), operands)

    def _unary_operator(self, node: Node) -> ir.Expression:
        symbol, operand = text(node.child_by_field_name("operator")), self.field(node, "argument")
        if symbol == "-" and isinstance(operand, ir.Const) and isinstance(operand.value, int | float):
            return ir.Const(operand.at, -operand.value)
        return ir.Operation(self.site(node), symbol, (operand,))

    def _not_operator(self, node: Node) -> ir.Expression:
        return ir.Not(self.site(node), self.field(node, "argument"))

    def _boolean_operator(self, node: Node) -> ir.Expression:
        symbol = text(node.child_by_field_name("operator"))
        return ir.Logic(self.site(node), symbol, self.field(node, "left"), self.field(node, "right"))

    def _comparison_operator(self, node: Node) -> ir.Expression:
        at, operands = self.site(node), children(node)
        symbols = [operator.type.replace("<>", "!=") for operator in node.children_by_field_name("operators")]
        if not symbols or len(operands) < 2:
            return self.unknown(node)
        middle = (use for operand in operands[1:-1] for use in self.repeated(operand))
        sides = [self.expression(operands[0]), *middle, self.expression(operands[-1])]
        links = [ir.Compare(at, *link) for link in zip(symbols, sides[::2], sides[1::2], strict=False)]
        chain: ir.Expression = links[0]
        for link in links[1:]:
            chain = ir.Logic(at, "and", chain, link)
        return chain

    def _conditional_expression(self, node: Node) -> ir.Expression:
        parts = children(node)
        if len(parts) != 3:
            return self.unknown(node)
        return ir.Choice(self.site(node), self.test(parts[1]), self.expression(parts[0]), self.expression(parts[2]))

    def _named_expression(self, node: Node) -> ir.Expression:
        return ir.Bind(self.site(node), self.field(node, "name"), self.field(node, "value"))

    def _lambda(self, node: Node) -> ir.Expression:
        at = self.site(node)
        return ir.Function(at, "lambda", self.parameters(node), (ir.Return(at, self.field(node, "body")),))

    def _yield(self, node: Node) -> ir.Expression:
        self.yields += 1
        at, value = self.site(node), self.first(node)
        delegates = any(child.type == "from" for child in node.children)
        return ir.Yield(at, ir.Splat(at, value) if delegates else value)


_EXPRESSIONS: dict[str, Callable[[_Python, Node], ir.Expression]] = {
    **{name[1:]: method for name, method in vars(_Python).items() if name[0] == "_" and name[1] != "_"},
    **dict.fromkeys(_CONSTANTS, _Python.constant),
    **dict.fromkeys(_SEQUENCES, _Python.sequence),
    **dict.fromkeys(_COMPREHENSIONS, _Python.comprehension),
    **dict.fromkeys(_WRAPPERS, _Python.first),
}


def _class_names(node: Node) -> tuple[str, ...]:
    """The last name of each class that is caught or raised: `Timeout` for `requests.Timeout("slow")`."""
    match node.type:
        case "identifier":
            return (text(node),)
        case "attribute":
            return (text(node.child_by_field_name("attribute")),)
        case "call" | "as_pattern":
            return _class_names(children(node)[0])
        case "tuple" | "parenthesized_expression" | "expression_list":
            return tuple(name for child in children(node) for name in _class_names(child))
    return ()
