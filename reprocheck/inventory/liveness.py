"""Tells, by names alone, which functions may be called. This covers the code that no run could be followed into."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from reprocheck.repo import ir


def live_functions(modules: Sequence[ir.Module], reached: Collection[tuple[str, int]]) -> set[ir.Function]:
    """Those that live code names. So are those `reached` by a run, by path and line, and those with a decorator."""
    waiting: dict[str, list[ir.Function]] = defaultdict(list)
    classes = {owner.name for module in modules for owner, _ in module.functions if owner}
    pending: list[str | ir.Function] = []
    for module in modules:
        pending += _words_at_top(module)
        for owner, function in module.functions:
            if (module.path, function.at.line) in reached or function.decorators:
                pending.append(function)
            waiting[function.name].append(function)
            if owner and _may_be_hook(owner, function, classes):
                waiting[owner.name].append(function)
                pending += [owner.name] * bool(owner.decorators)
    live: set[ir.Function] = set()
    while pending:
        if isinstance(item := pending.pop(), str):
            pending += waiting.pop(item, ())
        elif item not in live:
            live.add(item)
            pending += item.words
    return live


def _may_be_hook(owner: ir.Class, method: ir.Function, classes: set[str]) -> bool:
    """Whether Python or a library may call a method, once its class is used."""
    bases = {ir.dotted(base).rpartition(".")[2] for base in owner.bases} - classes - {"object", "Module", "ABC"}
    return bool(bases) or method.name.startswith("__") or method.name == "forward"


def _words_at_top(module: ir.Module) -> Iterator[str]:
    """The names and strings outside its functions, but for the names that it defines."""
    nodes = list(ir.walk(module.body, into_functions=False))
    defined = {
        one.targets[0] for one in nodes if isinstance(one, ir.Assign) and isinstance(one.value, ir.Function | ir.Class)
    }
    listed = {function for _, function in module.functions}
    for node in nodes:
        if isinstance(node, ir.Name | ir.Attribute) and node not in defined:
            yield node.name
        elif isinstance(node, ir.Const) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ir.Import) and node.alias and node.name:
            yield node.name
        elif isinstance(node, ir.Function) and node not in listed:
            yield from node.words
