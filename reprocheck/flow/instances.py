"""Classes and their instances: inheritance, bound methods, and what an instance is to a library."""

from reprocheck.flow.heap import contents
from reprocheck.flow.provenance import (
    Basis,
    Origins,
    Role,
    Stage,
    at_least,
    only_named,
    placed,
    roles,
    sole_role,
    surest,
)
from reprocheck.flow.run import Frame, Run
from reprocheck.flow.scores import as_rows
from reprocheck.flow.values import (
    UNKNOWN,
    Call,
    Closure,
    Kind,
    Library,
    Object,
    Value,
    constant,
    join_all,
    reference,
    unite,
)
from reprocheck.repo import ir

FIELDS = "__fields__"

_ROW_HOOKS = ("__getitem__", "__next__", "next", "__iter__", "get")


def define_class(run: Run, node: ir.Class) -> Value:
    bases = [run.evaluate(base) for base in node.bases if not isinstance(base, ir.Keyword)]
    parents = [held for base in bases for held in base.objects[:1] if held.kind is Kind.CLASS]
    made = run.heap.new(Kind.CLASS, node.at)
    outer = run.frame.scope
    made.name, made.parents = node.name, (outer, *outer.parents)
    with run.inside(Frame(made)):
        run.execute(node.body)
    # A class that two bases share comes after both, as in Python's own order.
    lineage = [ancestor for parent in parents for ancestor in (parent, *parent.parents)]
    made.parents = tuple(reversed(dict.fromkeys(reversed(lineage))))
    own = [library.path for base in bases for library in base.all(Library) if library.path[-1] != "object"]
    made.libraries = tuple(dict.fromkeys([*own, *(path for parent in parents for path in parent.libraries)]))
    for member in made.cells.values():
        for closure in member.all(Closure):
            if closure.scope is made:
                closure.scope, closure.owner = outer, made
    if node.fields:
        inherited = made.lookup(FIELDS) or UNKNOWN
        made.cells[FIELDS] = Value((*inherited.consts, *node.fields))
    made.cells["__name__"] = constant(node.name)
    return reference(made)


def blank(run: Run, of: Object, at: ir.Site) -> Value:
    """An instance whose constructor has not run."""
    made = run.heap.new(Kind.INSTANCE, at)
    made.parents, made.libraries, made.name = (of, *of.parents), of.libraries, of.name
    return reference(made)


def bind(run: Run, member: Value, holder: Object, receiver: Value, node: ir.Node) -> Value:
    """A class's member as it is seen through an instance or the class: methods are bound and properties read."""
    methods = [closure for closure in member.all(Closure) if closure.owner and not closure.receiver]
    return join_all(_bound(run, method, holder, receiver, node) for method in methods) if methods else member


def _bound(run: Run, method: Closure, holder: Object, receiver: Value, node: ir.Node) -> Value:
    decorators = {ir.dotted(decorator).rpartition(".")[2] for decorator in method.function.decorators}
    if "classmethod" in decorators:
        receiver = reference(holder if holder.kind is Kind.CLASS else holder.parents[0])
    elif "staticmethod" in decorators or holder.kind is not Kind.INSTANCE:
        return reference(method)
    bound = reference(Closure(method.function, method.scope, method.owner, receiver))
    return run.call(bound, Call(node)) if decorators & {"property", "cached_property"} else bound


def call_hook(run: Run, receiver: Value, name: str, call: Call) -> Value | None:
    """Call a method, if the repository defines it for this instance."""
    methods = join_all(
        bind(run, member, held, receiver.narrowed(held), call.node)
        for held in receiver.objects
        if held.kind is Kind.INSTANCE and (member := held.lookup(name)) and member.all(Closure)
    )
    return run.call(methods, call) if methods.refs else None


def is_model(run: Run, holder: Object) -> bool:
    if holder.kind not in (Kind.INSTANCE, Kind.CLASS):
        return False
    return any(run.models.does(path) == "network" for path in holder.libraries)


def is_dataset(holder: Object) -> bool:
    if holder.kind is not Kind.INSTANCE:
        return False
    return any(map(holder.lookup, _ROW_HOOKS[:-1])) or any("Dataset" in path[-1] for path in holder.libraries)


def as_data(run: Run, value: Value, node: ir.Node) -> Value:
    """The value, with any dataset of the repository's own in it replaced by the rows that it serves."""
    if not value.refs:
        return value
    lists = [held for held in value.objects if held.kind is Kind.LIST]
    holders = [value, *(member for held in lists for member in held.cells.values() if member.refs)]
    served = [
        _served(run, holder.narrowed(held), node) for holder in holders for held in holder.objects if is_dataset(held)
    ]
    return join_all(served) if served else value


def _served(run: Run, dataset: Value, node: ir.Node) -> Value:
    rows: Origins = ()
    stored = contents(dataset, instances=True)
    marks = stored.marks
    hook = next((name for name in _ROW_HOOKS if dataset.objects[0].lookup(name)), None)
    if hook:
        with run.looping(node) as loop:
            loop.rows = set(roles(stored.origins))
            sample = call_hook(run, dataset, hook, Call(node, loose=UNKNOWN)) or UNKNOWN
        flat = contents(sample, instances=sample.refs != dataset.refs)
        rows, marks = at_least(Stage.ROWS, flat.origins), unite(marks, flat.marks)
    kept = surest(placed(at_least(Stage.ROWS, stored.origins)))
    asked = {origin.partition for origin in dataset.origins}
    seen = tuple(origin for origin in placed(rows) if origin.partition not in asked)
    loaded = tuple(origin for origin in kept if origin.partition.basis > Basis.NAME)
    candidates = [seen, kept if roles(kept) == {Role.TEST} else (), dataset.origins, loaded, kept]
    best = next((found for found in sorted(candidates, key=only_named) if sole_role(found)), None)
    best = best or placed(rows) or at_least(Stage.ROWS, stored.origins) or rows
    return Value(origins=as_rows(best), marks=marks)
