"""What would go wrong in the authors' runs: where they would stop, and what they would silently leave out."""

from collections.abc import Iterator
from operator import attrgetter

from reprocheck.engine.trail import Stop
from reprocheck.inventory.gap import Gap, Need, merged
from reprocheck.inventory.reach import Reach
from reprocheck.records.run import Provenance, Run, RunSetting
from reprocheck.repo import ir
from reprocheck.runs.names import is_named_for

_TRACED_SETTINGS = ("learning_rate", "weight_decay", "batch_size", "epochs", "seed")


def _runs(reach: Reach) -> Iterator[tuple[Run, Need | None]]:
    """Those of the authors' commands, and of their programs that have none. A module's self-test is no program."""
    for run in reach.own:
        if command := reach.command_of(run):
            yield run, Need(command.at._replace(end_line=command.at.line), "this command gets there")
        elif run.script in reach.programs and not run.command:
            is_main = run.recipe.trains or run.recipe.scores or not reach.documented
            if is_main and not reach.codebase.imports.is_imported(run.script):
                yield run, None


def stops(reach: Reach, *kinds: Stop) -> list[Gap]:
    """One for each cause, or each file with several. A refused command is at fault where it is written."""

    def file_of(gap: Gap) -> str:
        sites = (gap.at, gap.need and gap.need.at)
        return next((at.path for at in sites if at and at.path in reach.codebase.modules), gap.name)

    surest_first = sorted(_stops(reach, kinds), key=lambda gap: bool(gap.doubt))
    return merged(merged(surest_first, attrgetter("name")), file_of)


def _stops(reach: Reach, kinds: tuple[Stop, ...]) -> Iterator[Gap]:
    for run, need in _runs(reach):
        for failure in (failure for failure in run.failures if failure.kind in kinds):
            at, message = ir.Site.of(failure.location), failure.message
            doubt = reach.detours.before(need.at) if need else None
            if failure.kind == Stop.REFUSED_OPTION and need:
                parser = Need(at, "the command line is parsed here")
                yield Gap(name=message, at=need.at, seen=message, need=parser, doubt=doubt)
            else:
                yield Gap(name=message, at=at, seen=message, need=need, doubt=doubt)


def ignored_settings(reach: Reach) -> list[Gap]:
    """One for each name that is set, is never read, and is not the value that training uses."""
    return merged(_ignored_settings(reach), attrgetter("name"))


def _ignored_settings(reach: Reach) -> Iterator[Gap]:
    # Programs may share a parser, and each read only its own part.
    readers = {(one.name, one.location): run.script for run in reach.own for one in run.settings if one.is_read}
    for run, need in _runs(reach):
        unread = (one for one in run.settings if run.recipe.trains and one.value and not one.is_read)
        for setting in (one for one in unread if readers.get((one.name, one.location), run.script) == run.script):
            used = _overriding(run, setting)
            if used and setting.location and not _is_named_again(reach, run, setting):
                seen = f"`{setting.name}` is {setting.value}, and is never read; training uses {used}"
                yield Gap(name=setting.name, at=ir.Site.of(setting.location), seen=seen, need=need)


def _overriding(run: Run, setting: RunSetting) -> str | None:
    """The value that the code or a library fixes in a setting's place."""
    row = next((row for row in _TRACED_SETTINGS if is_named_for(row, setting.name)), None)
    used = [headline for headline in run.recipe.headlines if headline.name == row]
    is_fixed = all(one.is_traced and one.source in (Provenance.CODE, Provenance.LIBRARY) for one in used)
    is_different = all(not one.unknown and one.value != setting.value for one in used)
    return f"{used[0].value} ({used[0].location})" if used and is_fixed and is_different else None


def _is_named_again(reach: Reach, run: Run, setting: RunSetting) -> bool:
    """Whether code that the run loads reads an attribute or a key of that name, though we did not see it do so."""
    name = setting.name.rpartition(".")[2]
    modules = (reach.codebase.modules.get(file.path) for file in run.reach)
    for node in (node for module in modules if module and name in module.words for node in module.nodes):
        is_key = isinstance(node, ir.Index) and any(
            isinstance(key, ir.Const) and key.value == name for key in node.keys
        )
        if is_key or (isinstance(node, ir.Attribute) and node.name == name):
            return True
    return False


def dropped_test_rows(reach: Reach) -> list[Gap]:
    """The loaders of test rows that a run which scores surely tells to drop their last batch, as one gap."""
    return merged(_dropped_test_rows(reach), attrgetter("name"))


def _dropped_test_rows(reach: Reach) -> Iterator[Gap]:
    for run, need in _runs(reach):
        loaders = (part for part in run.recipe.ingredients if part.part == "loader" and part.is_sure)
        for loader in (loader for loader in loaders if loader.split == "test" and run.recipe.scores):
            given = {argument.name: argument for argument in loader.arguments}
            drops, size = given.get("drop_last"), given.get("batch_size")
            if drops and drops.value is True and drops.location and not (size and size.value == 1):
                seen = "the loader of test rows is told to drop its last, partial batch"
                yield Gap(name="drop_last", at=ir.Site.of(drops.location), seen=seen, need=need)
