"""Libraries with which a program declares its options: argparse, optparse, click and absl."""

from dataclasses import dataclass
from functools import cache

from reprocheck.engine import settings
from reprocheck.engine.heap import items_of
from reprocheck.engine.state import State
from reprocheck.engine.trail import Stop
from reprocheck.engine.values import (
    FALSE,
    NONE,
    TRUE,
    UNKNOWN,
    CallSite,
    Kind,
    Library,
    Native,
    Object,
    Slot,
    Value,
    constant,
    is_partial,
    join_all,
    name_of,
    reference,
)
from reprocheck.libraries import argument_files, namespaces, parsers, refusals, structured, words
from reprocheck.libraries.behaviour import Use, behaviour, made_object
from reprocheck.libraries.parsers import REMAINDER, Declaration, Parser
from reprocheck.repo.configs import CONFIG_SUFFIXES

_SWITCHES = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version", "negatable")
_NOT_GIVEN = "it has no default, and no command gives it"


def _parser_in(holder: Object) -> Parser:
    if not (found := holder.cells.get(Slot.STATE, UNKNOWN).all(Parser)):
        found = [Parser(Object(Kind.MAPPING, holder.born, holder.at))]
        holder.cells[Slot.STATE] = Value(marks=frozenset(found))
    return found[0]


def _everything(state: State) -> Parser:
    """All that any parser was told. It stands in for a parser that we lost track of."""
    return _parser_in(settings.kept(state, "every-parser"))


def _strays(state: State) -> Parser:
    """What was told to a parser that we lost track of, which may be any."""
    return _parser_in(settings.kept(state, "lost-parser"))


def _receivers(state: State, use: Use) -> list[Parser]:
    holders = [held for held in use.call.first.objects if held.kind in (Kind.LIBRARY, Kind.INSTANCE)]
    found = list(dict.fromkeys(_parser_in(held) for held in holders))
    for parser in found:
        _note_use(state, parser, use)
        _note_use(state, _everything(state), use)
        parser.is_plain &= len(found) == 1 and use.call.first.exact and not use.call.loose
    return found


def _note_use(state: State, parser: Parser, use: Use) -> None:
    parser.uses.append((use.call.node, state.frame.closure.function.name if state.frame.closure else ""))


def _told(state: State, use: Use) -> list[Parser]:
    return [*(_receivers(state, use) or [_strays(state)]), _everything(state)]


def _new_parser(state: State, use: Use) -> tuple[Value, Parser]:
    made = made_object(state, use.path, CallSite(use.call.node), UNKNOWN)
    parser = _parser_in(made.objects[0])
    parents = items_of(given) if (given := use.given("parents")) else []
    parser.is_plain = bool(use.given("strict")) and not (use.given("unusual") or use.call.loose or parents is None)
    parser.abbreviates = state.truth(use.given("abbreviates") or TRUE) is not False
    parser.file_prefixes = use.word("file_prefixes")
    _note_use(state, parser, use)
    for parent in parents or ():
        inherited = _parser_in(parent.objects[0]) if parent.objects else _strays(state)
        parser.declarations += inherited.declarations
        parser.uses += inherited.uses
        parser.defaults.cells.update(inherited.defaults.cells)
        parser.is_plain &= inherited.is_plain
    return made, parser


@behaviour("parser")
def _parser(state: State, use: Use) -> Value:
    return _new_parser(state, use)[0]


@behaviour("option-group")
def _group(state: State, use: Use) -> Value:
    """A group declares its options to its parser."""
    return use.call.first if _receivers(state, use) else UNKNOWN


@behaviour("subparsers")
def _subparsers(state: State, use: Use) -> Value:
    """The result stands for the parser, and `subparser` adds to its commands."""
    declaration = Declaration(use.word("dest"), (), use.call.at, is_text=True, commands={})
    for parser in _receivers(state, use):
        parser.declarations.append(declaration)
        if declaration.name:
            unknown = settings.setting(state, declaration.name, words.unknown(use.call.at, _NOT_GIVEN), use.call.at)
            state.heap.write(parser.defaults, declaration.name, unknown)
    return use.call.first


@behaviour("subparser")
def _subparser(state: State, use: Use) -> Value:
    made, parser = _new_parser(state, use)
    names = [use.given("name") or UNKNOWN, *(items_of(use.given("aliases") or UNKNOWN) or ())]
    tables = [
        one.commands for outer in _receivers(state, use) for one in outer.declarations if one.commands is not None
    ]
    for table in tables:
        table.update(dict.fromkeys(map(words.text_of, names), parser))
    parser.is_plain &= all(name.is_constant for name in names)
    return made if tables else UNKNOWN


def _keyword(use: Use, purpose: str) -> Value | None:
    """Unlike `Use.given`, this never looks among the attributes of the receiver."""
    given = use.call.get(*use.model.arguments.get(purpose, ()))
    return given or (constant(use.model.defaults[purpose]) if purpose in use.model.defaults else None)


def _spelling(use: Use, purpose: str) -> str:
    """A string, or the name of a class or constant. The model's `defaults` say what a library's name stands for."""
    given = _keyword(use, purpose) or UNKNOWN
    name = next(iter(given.texts), "") or next((name_of(held).rpartition(".")[2] for held in given.refs), "")
    return str(use.model.defaults.get(name, name)) if given.refs else name


def _declared(state: State, use: Use) -> tuple[Declaration, Value | None] | None:
    """An option, with its default unless that is suppressed."""
    if "name" in use.model.arguments:
        spelled = [f"--{use.word('name')}"]
    else:
        named = (item for value in use.call.positional for item in items_of(value) or [value])
        spelled = [text for value in named for text in value.texts]
    flags = tuple(text.partition("/")[0] for text in spelled if text.startswith("-"))
    bare = next((text for text in spelled if not text.startswith("-")), "")
    if not flags and not bare:
        return None
    longest = next((flag for flag in flags if flag.startswith("--")), flags[0] if flags else "")
    own_name = bare if bare and (not flags or use.given("renames")) else longest.lstrip("-")
    name = _spelling(use, "dest") or own_name.replace("-", "_")
    action = _spelling(use, "action") or ("store_true" if True in (_keyword(use, "switch") or NONE).consts else "store")
    negations = tuple(text.partition("/")[2] for text in spelled if "/" in text)
    if action == "negatable":
        negations = tuple(f"--{use.word('negation')}{flag[2:]}" for flag in flags if flag.startswith("--"))
    action = "negatable" if negations else action
    counted = next(iter((_keyword(use, "count") or UNKNOWN).all(int)), None)
    count = 0 if action in _SWITCHES else _spelling(use, "count") or ("*" if counted == -1 else counted)
    const, converter = _keyword(use, "const"), _keyword(use, "type")
    is_text = bool(_keyword(use, "text")) and use.path[0] != "r"
    declaration = Declaration(name, flags, use.call.at, action, count, converter, const, is_text, negations)
    choices = items_of(_keyword(use, "choices") or UNKNOWN) or ()
    if all(choice.is_constant and choice.texts for choice in choices) and _spelling(use, "type") in ("", "str"):
        declaration.choices = tuple(choice.texts[0] for choice in choices)
    declaration.is_required = (_keyword(use, "required") or FALSE).consts == (True,) and state.is_sure
    return declaration, _default(state, use, declaration)


def _default(state: State, use: Use, declaration: Declaration) -> Value | None:
    at, given = use.call.at, _keyword(use, "default")
    if _spelling(use, "default") == "suppressed" and given and given.all(Library):
        return None
    is_optional = declaration.flags or declaration.count in ("?", "*", REMAINDER)
    if given:
        value = (
            namespaces.convert(state, declaration, given, use.call) if given.texts and declaration.converter else given
        )
    elif not is_optional or use.call.loose or state.truth(_keyword(use, "required") or FALSE) is not False:
        value = words.unknown(at, _NOT_GIVEN)
    elif not declaration.flags and declaration.count != "?":
        value = state.heap.sequence(at)
    else:
        value = {"store_true": FALSE, "store_false": TRUE}.get(declaration.action, NONE)
    choices = items_of(_keyword(use, "choices") or UNKNOWN)
    if state.scenario.open and choices and not value.consts and not value.refs:
        value = join_all(choices)
    return settings.setting(state, declaration.name, value, at)


@behaviour("option")
def _option(state: State, use: Use) -> Value:
    """Declares an option to a parser. One that has a `name` is a global flag, which has its value at once."""
    declared = _declared(state, use)
    if declared and "name" in use.model.arguments:
        for name, value in _parsed(state, [declared], use.call).items():
            state.heap.write(state.options, name, value)
        return UNKNOWN
    spellings = use.call.positional[1:]
    is_spelled_out = declared and all(flag.is_constant and not is_partial(flag.consts[0]) for flag in spellings)
    for parser in _told(state, use):
        parser.is_plain &= bool(is_spelled_out) and all(loop.unrolled for loop in state.loops)
        if declared:
            _declare(state, parser, *declared, has_default=_keyword(use, "default") is not None)
    return use.call.first if use.given("chains") else UNKNOWN


def _declare(state: State, parser: Parser, new: Declaration, default: Value | None, *, has_default: bool) -> None:
    """Of the options that share a name, the first gives the default. One that is declared again is replaced."""
    sharing = [one for one in parser.declarations if one.name == new.name]
    is_second = any(one.flags != new.flags and set(one.flags).isdisjoint(new.flags) for one in sharing)
    is_set = new.name in parser.defaults.cells and (is_second or (new.name in parser.preset and not has_default))
    if default and not is_set:
        state.heap.write(parser.defaults, new.name, default)
    if new.flags or not sharing:
        parser.declarations.append(new)


@behaviour("option-defaults")
def _option_defaults(state: State, use: Use) -> Value:
    given = use.call.keywords
    for parser in _told(state, use):
        parser.preset |= given.keys()
        for name, value in given.items():
            state.heap.write(parser.defaults, name, settings.setting(state, name, value, use.call.at))
    # A file that is passed whole is in effect only through the parser.
    for tree in [tree for tree in state.settings if tree.cells and tree.cells.keys() == given.keys()]:
        if all(value.source == given[str(key)].source for key, value in tree.cells.items()):
            settings.retire(state, tree)
    return NONE


@behaviour("parse-options")
def _parse_options(state: State, use: Use) -> Value:
    """The options by name. With `pair`, the strings that are left over come second, and are no fault."""
    call, listed = use.call, _keyword(use, "strings") or NONE
    if held := structured.dataclass_in(call.first):
        settings.apply_overrides(state, held, state.scenario.options)
        return call.first
    parser = next((one for one in _receivers(state, use) if one.declarations), None) or _everything(state)
    strays = _strays(state) if parser is not _everything(state) else Parser(settings.new_section(state, call.at))
    is_command = items_of(listed) is None or None in listed.consts
    strings = words.command_line(state) if is_command else words.strings_in(state, listed)
    strings = list(argument_files.expand(state, strings, parser.file_prefixes))
    declarations = [*strays.declarations, *parser.declarations]
    reading = parsers.read(state, declarations, strings, abbreviates=parser.abbreviates)
    parsed = _namespace(state, use)
    defaults = strays.defaults.cells | namespaces.defaults_of(parser, reading)
    for name, value in defaults.items():
        if not parsed.lookup(name):
            state.heap.write(parsed, name, value)
    given = namespaces.fill(state, parsed, reading, call)
    is_known = cache(
        lambda: (
            not strays.declarations and refusals.is_known_in_full(state, parser, dict(_everything(state).uses), call.at)
        )
    )
    if not use.given("pair") and any(map(parsers.is_option, reading.rest)) and not is_known():
        given |= namespaces.fill_undeclared(state, parsed, reading.rest)
    elif not use.given("pair") and listed.consts == (None,) and not listed.refs and state.scenario.command:
        fault = refusals.fault_in(state, parser, reading, use.word("excused").split())
        if fault and is_known() and not refusals.edits_command_line(state):
            state.fail(Stop.REFUSED_OPTION, call.at, fault)
    if not _keyword(use, "namespace"):
        state.undeclared[parsed] = cache(lambda name: not refusals.may_be_set(state, name) and is_known())
    _fill_from_files(state, parsed, given)
    _put_in_effect(state, parser, parsed, is_blank=not is_command and not strings)
    rest = state.heap.sequence(call.at, reading.rest) if state.scenario.command else UNKNOWN
    return state.heap.sequence(call.at, [reference(parsed), rest]) if use.given("pair") else reference(parsed)


def _namespace(state: State, use: Use) -> Object:
    given = (_keyword(use, "namespace") or UNKNOWN).objects
    return given[0] if given else settings.new_section(state, use.call.at)


def _put_in_effect(state: State, parser: Parser, parsed: Object, *, is_blank: bool) -> None:
    """A parser's last reading is in effect, unless that only asks for its defaults."""
    if parser.parsed and is_blank:
        return
    if parser.parsed:
        state.settings.pop(parser.parsed, None)
    parser.parsed = parsed
    state.settings[parsed] = None


def _fill_from_files(state: State, parsed: Object, given: set[str]) -> None:
    """A shipped file that an option names, and whose keys are mostly options, sets them, however the code reads it."""
    for value in [value for value in parsed.cells.values() if value.texts and value.texts[0].endswith(CONFIG_SUFFIXES)]:
        path = settings.config_path(state, value.with_origins(()), parsed.at, CONFIG_SUFFIXES)
        if tree := settings.tree_in(state, path):
            known = [key for key in tree.cells if key in parsed.cells]
            for key in known if 2 * len(known) > len(tree.cells) else ():
                if key not in given:
                    state.heap.write(parsed, key, tree.cells[key])


def _parsed(state: State, declared: list[tuple[Declaration, Value | None]], call: CallSite) -> dict[str, Value]:
    """The values of some options that are declared without a parser."""
    parsed = settings.new_section(state, call.at)
    parsed.cells.update((one.name, default) for one, default in declared if default)
    reading = parsers.read(state, [one for one, _ in declared], words.command_line(state), abbreviates=False)
    namespaces.fill(state, parsed, reading, call)
    return {str(name): value for name, value in parsed.cells.items()}


@behaviour("flags")
def _flags(state: State, use: Use) -> Value:
    state.settings[state.options] = None
    return reference(state.options)


@behaviour("keep-settings")
def _keep_settings(state: State, use: Use) -> Value:
    """An experiment tracker is handed the settings, and the program may read them back from it."""
    if (given := use.given("settings")) and len(given.objects) == 1:
        state.heap.write(settings.kept(state, use.path[0]), "settings", given)
    return state.pass_on(use.call)


@behaviour("kept-settings")
def _kept_settings(state: State, use: Use) -> Value:
    return settings.kept(state, use.path[0]).lookup("settings") or reference(Library(use.path))


@behaviour("argv")
def _argv(state: State, use: Use) -> Value:
    """The command's strings, after the program's name unless they are the `trailing` ones alone."""
    is_trailing = "trailing" in use.model.arguments
    if not state.scenario.command or (is_trailing and not state.truth(use.given("trailing") or NONE)):
        return UNKNOWN
    program = [] if is_trailing else [constant(state.scenario.entry)]
    return state.heap.sequence(use.call.at, [*program, *words.command_line(state)])


@dataclass(eq=False, slots=True)
class _Command(Native):
    """A function with the options that its decorators have declared so far."""

    function: Value
    declared: list[tuple[Declaration, Value | None]]


@behaviour("option-decorator")
def _option_decorator(state: State, use: Use) -> Value:
    """`click.option`: the decorated function gets the option as a keyword."""
    own = _declared(state, use)

    def decorate(decorated: CallSite) -> Value:
        inner = next(iter(decorated.first.all(_Command)), None)
        function = inner.function if inner else decorated.first
        declared = [*([own] if own else []), *(inner.declared if inner else [])]

        def call(later: CallSite) -> Value:
            keywords = _parsed(state, declared, later) | later.keywords
            settings.new_settings(state, use.call.at).cells.update(keywords.items())
            return state.call(function, CallSite(later.node, later.positional, keywords, later.loose))

        return reference(_Command(call, function, declared))

    return reference(Native(decorate))
