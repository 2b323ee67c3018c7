"""Code that looks like a choice among scores, and whose shape shows that it may be none."""

from reprocheck.leakage import bests
from reprocheck.leakage.heuristics import vocabulary
from reprocheck.repo import Codebase, ir


def _nodes(codebase: Codebase, at: ir.Site) -> list[ir.Node]:
    module = codebase.modules.get(at.path)
    return [node for node in module.nodes if node.at.cell == at.cell] if module else []


def runs_once(codebase: Codebase, at: ir.Site) -> bool:
    """Whether a score is taken and compared only under a condition on which every loop around it is left.

    if step >= last:
        score = judge(model)
        if score > best: ...
    if step >= last:
        break
    """
    nodes = _nodes(codebase, at)
    contests = {node for node in nodes if isinstance(node, ir.Compare) and node.at == at}
    around = [
        node for node in nodes if isinstance(node, ir.For | ir.While | ir.If) and contests & set(ir.walk((node,)))
    ]
    loops = [node for node in around if not isinstance(node, ir.If)]
    for branch in (node for node in around if isinstance(node, ir.If) and contests & set(ir.walk(node.then))):
        earlier = (node for node in branch.then if isinstance(node, ir.Assign) and node.at.line < at.line)
        is_taken_here = any(bests.names(*node.targets) & bests.names(*contests) for node in earlier)
        if is_taken_here and loops and all(_is_left_on(loop, branch) for loop in loops):
            return True
    return False


def _is_left_on(loop: ir.For | ir.While, branch: ir.If) -> bool:
    later = (node for node in loop.body if isinstance(node, ir.If) and node.at.line >= branch.at.line)
    ends = (end for node in later if node.condition.text == branch.condition.text for end in node.then[-1:])
    return any(isinstance(end, ir.Return) or (isinstance(end, ir.Jump) and end.keyword == "break") for end in ends)


def is_range(codebase: Codebase, at: ir.Site) -> bool:
    """`x.max() - x.min()` measures a spread, or scales by one."""
    nodes = _nodes(codebase, at)
    for node in nodes:
        if isinstance(node, ir.Call) and node.at == at and ir.dotted(node).endswith(".sort"):
            return _only_ends_are_subtracted(nodes, ir.dotted(node).removesuffix(".sort"))
        if isinstance(node, ir.Operation) and node.symbol == "-" and any(side.at == at for side in node.operands):
            called = [ir.dotted(side).rpartition(".")[2] for side in node.operands if isinstance(side, ir.Call)]
            if called == ["max", "min"] and bests.names(node.operands[0]) == bests.names(node.operands[1]):
                return True
    return False


def _only_ends_are_subtracted(nodes: list[ir.Node], name: str) -> bool:
    """`ordered[-1] - ordered[0]`, where no item of it is taken by itself."""
    taken = {node for node in nodes if isinstance(node, ir.Index) and ir.dotted(node.base) == name}
    gaps = (node.operands for node in nodes if isinstance(node, ir.Operation) and node.symbol == "-")
    return bool(taken) and taken == {side for sides in gaps if len(taken.intersection(sides)) > 1 for side in sides}


def ranks_no_score(codebase: Codebase, at: ir.Site) -> bool:
    """Whether a call ranks what is named as a model's own output, such as entropies or attributions."""
    calls = [node for node in _nodes(codebase, at) if isinstance(node, ir.Call) and node.at == at]
    words = " ".join(bests.names(*calls))
    is_score = vocabulary.says(words, "metrics") or vocabulary.says(words, "errors") or "cross" in words.lower()
    return vocabulary.says(words, "unlabelled") and not is_score


def compared_names(codebase: Codebase, at: ir.Site) -> str | None:
    """The names in the comparisons and differences at a place, or None if a call makes the choice there."""
    here = [node for node in _nodes(codebase, at) if node.at == at]
    gaps = [node for node in here if isinstance(node, ir.Operation) and node.symbol == "-"]
    is_called = any(isinstance(node, ir.Call) for node in here)
    comparisons = [node for node in here if isinstance(node, ir.Compare)] or ([] if is_called else gaps)
    return " ".join(sorted(bests.names(*comparisons))) if comparisons else None
