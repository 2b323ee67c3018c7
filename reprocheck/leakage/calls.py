"""Calls of the repository's own functions and classes, as they bear on data."""

from reprocheck.engine import functions, instances
from reprocheck.engine.values import CallSite, Closure, Kind, Object, Slot, Value
from reprocheck.leakage import reuse, scores
from reprocheck.leakage.behaviours.monitors import inherit_monitor
from reprocheck.leakage.behaviours.unmodelled import call_opaque
from reprocheck.leakage.datasets import as_data, is_dataset
from reprocheck.leakage.heuristics import hints, namesakes, results
from reprocheck.leakage.provenance import placed
from reprocheck.leakage.state import Tracker


def invoke(state: Tracker, closure: Closure, call: CallSite) -> Value:
    function = closure.function
    if functions.is_too_deep(state, function, call):
        return scores.derive(state, call.values, call.at)
    is_network = closure.receiver and any(map(state.is_network, closure.receiver.objects))
    if is_network and function in state.predictors and scores.flatten(call.values)[0]:
        return scores.predict(state, call.values, call.at)
    key = reuse.key_of_call(state, closure, call) if is_network else None
    if key in state.reusable:
        result, trains = state.reusable[key]
        if trains:
            scores.train(state, surely=False)
        return reuse.again(state, result, call.at).marked(scores.flatten(call.values)[1])
    decided, taken, steps = len(state.seen.decisions), len(state.taken_scores), state.training_steps
    result = functions.run(state, closure, call)
    if is_network:
        result = results.as_prediction(state, result, call)
        if decided == len(state.seen.decisions):
            if results.only_predicts(result, call):
                state.predictors.add(function)
            elif key and reuse.is_reusable(result, state.taken_scores[taken:]):
                state.reusable[key] = reuse.snapshot(state, result, call.at), state.training_steps > steps
    else:
        result = results.as_score(state, result, state.taken_scores[taken:], call)
    if any(loop.trains for loop in state.loops):
        result = results.in_training_loop(state, result, function, call)
    return result if is_network and scores.flatten(call.values)[0] else results.as_asked(state, result, call)


def construct(state: Tracker, of: Object, call: CallSite) -> Value:
    if is_layer(state, of, call):
        return instances.blank(state, of, call.at)
    if state.base_model(of, "config") and not of.lookup("__init__"):
        # A thin subclass of a library's tree of settings is such a tree.
        return state.call_library(next(filter(state.has_model, of.libraries)), call)
    made = functions.construct(state, of, call)
    return made if state.is_network(of) else results.as_asked(state, made, call)


def is_layer(state: Tracker, of: Object, call: CallSite) -> bool:
    """Building the layers of a network costs most of the steps of a program, and never touches a partition."""
    model = state.base_model(of, "network")
    if not model or not state.in_network:
        return False
    is_plain = any(map(of.lookup, model.hooks)) and not any(
        str(name).endswith(("loss", "predict")) for name in of.cells
    )
    return is_plain and not scores.flatten(call.values)[0]


def is_inert(state: Tracker, definition: Value) -> bool:
    """Whether it is a network that only builds layers and predicts, or a class that only holds constants and those."""
    classes = [held for held in definition.objects if held.kind is Kind.CLASS]
    if not classes or len(classes) < len(definition.refs):
        return False
    for of in classes:
        network = state.base_model(of, "network")
        if of.libraries and not network:
            return False
        for name, member in (cell for holder in (of, *of.parents) for cell in holder.cells.items()):
            is_layers = network and (name in network.hooks or str(name).startswith("_"))
            if state.contents(member).origins or (member.all(Closure) and not is_layers):
                return False
            classes += [held for held in member.objects if held.kind is Kind.CLASS and held not in classes]
    return True


def initialised(state: Tracker, holder: Object, call: CallSite) -> None:
    model = state.base_model(holder, "object")
    for name, places in model.arguments.items() if model else ():
        if name not in call.keywords and (passed := call.get(*places)):
            state.heap.write(holder, name, passed)
    inherit_monitor(state, holder, call)
    if interface := state.base_model(holder, "module-cli"):
        for made in state.perform(interface, holder.libraries[0], call).objects:
            holder.cells.update(made.cells)
    given = scores.derive(state, [as_data(state, value, call.node) for value in call.values], call.at)
    asked = (
        ()
        if placed(given.origins)
        else hints.load(state, hints.hints_in(state, call, gives_rows=is_dataset(state, holder)), call.at)
    )
    if asked or given.origins:
        state.heap.add(holder, Slot.REST, given.with_origins(asked or given.origins))


def call_opaque_method(state: Tracker, receiver: Value, name: str, call: CallSite) -> Value | None:
    if not receiver.refs:
        return namesakes.call_namesakes(state, name, call)
    is_network = any(held.kind is Kind.INSTANCE and state.is_network(held) for held in receiver.objects)
    return call_opaque(state, receiver, call) if is_network else None
