"""Checks that each dataset has code: a loader, a configuration, a command or a file of its own.

A verdict has a site when there is code for the dataset. It is "supported" only when a run loads it.
"""

import re
from collections.abc import Collection, Iterator

from reprocheck.cues import Cues, spaced
from reprocheck.inventory import Inventory
from reprocheck.inventory.lexicon import Mention, as_word, squashed
from reprocheck.inventory.outputs import is_output
from reprocheck.inventory.project import is_data_file
from reprocheck.ledger.naming import mentions, parts_of
from reprocheck.ledger.peers import Peers
from reprocheck.ledger.verdict import Verdict, not_checkable, unsupported
from reprocheck.records import Claim, ClaimStatus, Confidence
from reprocheck.repo import ir

_CUES = Cues("paper/datasets")
_README = Cues("inventory/readme")
_URL = re.compile(r"https?://\S+")
# Without `>`, since the subscripts of an einsum spell any initials.
_QUOTED = re.compile(r"""['"]([^\s'">]+)['"]""")
# A line that fixes a dataset, chooses among them or has code for one: `if name == "reef":`, `def load_reef():`.
_CHOOSES = re.compile(r"==| = ['\"]| in [\[({]|\b(?:def|class|function|case) |^\s*['\"][\w-]+['\"] ?:|/")


def judge_dataset(claim: Claim, peers: Peers, inventory: Inventory) -> Verdict:
    if claim.key != "data" or not claim.values:
        return not_checkable("it cannot be told from the code")
    if not inventory.holding("code").is_there:
        return not_checkable("there is no code")
    dataset = _Dataset(str(claim.values[0]), peers.datasets, inventory)
    return dataset.support() or dataset.named() or dataset.doubt() or dataset.absence()


def why_any_dataset_may_load(coded: Collection[str], inventory: Inventory) -> str | None:
    """The reason to think that the code needs no line for one more dataset, given those that it does name."""
    if any(_is_chosen(name, inventory) for name in coded):
        return None
    if inventory.lexicon.has_any(_CUES.words("loads_by_name")):
        return "a library loads data by name, and may know this one"
    return "the dataset is only a setting, so the code may read this one too" if coded else None


def _is_chosen(name: str, inventory: Inventory) -> bool:
    lines = (mention.text for mention in inventory.lexicon.mentions(name) if not mention.is_comment)
    return any("choices" in line or ("default" not in line and _CHOOSES.search(line)) for line in lines)


class _Dataset:
    def __init__(self, name: str, listed: Collection[str], inventory: Inventory) -> None:
        self.name = name
        self._inventory = inventory
        self._project = inventory.project
        self._listed = listed
        self._others = [as_word(other) for other in sorted(listed) if squashed(other) not in squashed(name)]

    def support(self) -> Verdict | None:
        at = next(self._in_runs(), None)
        return Verdict(ClaimStatus.SUPPORTED, f"a run loads {self.name}", (_first_line(at),)) if at else None

    def named(self) -> Verdict | None:
        """Code that is written for it, though no run is seen to choose it."""
        for where, sites in (
            ("the code", self._in_live_code),
            ("a script or configuration", self._in_other_files),
            ("a command", self._in_commands),
        ):
            if at := next(sites(), None):
                note = f"{where} names {self.name}, and we followed no run that loads it"
                return Verdict(ClaimStatus.NOT_CHECKABLE, note, (_first_line(at),))
        path = next((path for path in self._data_files() if self._is_in(path)), None)
        return not_checkable(f"the repository has {path}, and we followed no run that loads it") if path else None

    def absence(self) -> Verdict:
        if comment := next(self._inventory.lexicon.mentions(self.name), None):
            note = f"only comments name {self.name}, as at {comment.at.path}:{comment.at.line}"
            return Verdict(ClaimStatus.UNSUPPORTED, note, confidence=Confidence.LOW, caveat="a comment names it")
        return unsupported(f"no script, configuration or documented command names {self.name}")

    def doubt(self) -> Verdict | None:
        """A trace that shows neither that it can be loaded nor that it cannot."""
        if not all(map(_is_remark, self._inventory.lexicon.mentions(self.name))):
            return not_checkable(f"{self.name} is named, but not where a run is seen to load it")
        for short in _short_forms(self.name):
            if any(as_word(short).search(self._without_others(text)) for text in self._keys(short)):
                return not_checkable(f"`{short}` may or may not stand for it")
        for other in (_Dataset(name, self._listed, self._inventory) for name in self._longer_names()):
            if other.support() or other.named() or other.doubt():
                return not_checkable(f"it may share the code of {other.name}")
        if alias := next(self._numbered_alike(), None):
            return not_checkable(f"`{alias}` may or may not stand for it")
        for passage in self._project.passages:
            is_in_instructions = _README.has("explains_use", passage.section) and "|" not in passage.text
            if is_in_instructions and mentions(passage.text, self.name):
                return not_checkable("the README's instructions name it, so the code may know it by another name")
        return None

    def _longer_names(self) -> Iterator[str]:
        """The paper's other names that this one shortens: R10 or Reef, beside Reef-10."""
        short = squashed(self.name).decode()
        for name in sorted(self._listed):
            is_short = short in _short_forms(name)[-1:] or re.fullmatch(rf"{re.escape(self.name)}-\d+", name)
            if is_short and len(name) > len(self.name):
                yield name

    def _numbered_alike(self) -> Iterator[str]:
        """Code may have another word for it and keep its initial and number: `rock36` for RKS-36."""
        if number := re.search(r"\d+$", self.name):
            pattern = re.compile(rf"(?i){re.escape(self.name[0])}[a-z]*[-_]?{number[0]}")
            words = (word for module in self._project.own_modules for word in module.words)
            yield from sorted(word for word in words if pattern.fullmatch(word) and self._without_others(word) == word)

    def _is_in(self, text: str) -> bool:
        """As itself: MNIST is not in `fashion_mnist`, nor ImageNet in `IMAGENET_MEAN`."""
        if not as_word(self.name).search(text):
            return False
        known = _CUES.pattern("well_known").findall(spaced(text).replace(" ", "-"))
        is_part = any(squashed(other).endswith(squashed(self.name)) and not self._is_it(other) for other in known)
        is_there = as_word(self.name).search(self._without_others(text))
        return bool(is_there) and not is_part and not _CUES.has("not_a_loader", spaced(text))

    def _is_it(self, name: str) -> bool:
        return squashed(name) == squashed(self.name)

    def _without_others(self, text: str) -> str:
        for other in self._others:
            text = other.sub(" ", text)
        return text

    def _in_runs(self) -> Iterator[ir.Site]:
        for run in self._inventory.usage.experiments:
            for loaded in (*run.recipe.of("dataset"), *run.recipe.of("data_path")):
                if loaded.location and self._is_in(str(loaded.value)):
                    yield ir.Site.of(loaded.location)
            for file in run.files if run.recipe.trains or run.recipe.scores else ():
                is_data = file.action == "reads" and is_data_file(file.path) and not is_output(file.path)
                if is_data and file.is_sure and self._is_in(file.path):
                    yield ir.Site.of(file.location)

    def _in_live_code(self) -> Iterator[ir.Site]:
        """In a string that is no message, or a name that is used and not only defined."""
        reach, pattern = self._inventory.reach, as_word(self.name)
        for module in self._project.own_modules:
            words = {word for word in module.words if pattern.search(word) and word.count(" ") < 2}
            words = set(filter(self._is_in, words))
            nodes = module.nodes if words else []
            defining = {node.at.line for node in nodes if isinstance(node, ir.Class | ir.Function | ir.Import)}
            for node in nodes:
                is_const = isinstance(node, ir.Const)
                word = getattr(node, "value" if is_const else "name", None)
                is_use = word in words and (is_const or node.at.line not in defining)
                if is_use and (reach.may_run(node.at) or not reach.programs):
                    yield node.at

    def _in_commands(self) -> Iterator[ir.Site]:
        return (command.at for command in self._project.commands if any(map(self._is_in, command.arguments)))

    def _in_other_files(self) -> Iterator[ir.Site]:
        """In the authors' configurations and unparsed code, or in the name of a file that may run."""
        for at, text, is_comment in self._inventory.lexicon.mentions(self.name):
            is_parsed = at.path in self._project.codebase.modules
            counts = text == at.path and at.path in self._inventory.reach.used if is_parsed else not is_comment
            if counts and self._project.is_own(at.path) and self._is_in(text):
                yield at

    def _data_files(self) -> Iterator[str]:
        return (path for path in self._project.data_files if not is_output(path))

    def _keys(self, short: str) -> Iterator[str]:
        """The places where a short word could stand for a dataset: strings, paths, arguments and loaders."""
        yield from self._data_files()
        yield from (argument for command in self._project.commands for argument in command.arguments)
        for at, text, is_comment in self._inventory.lexicon.mentions(short):
            line = "" if is_comment else _URL.sub("", text)
            is_loader = len(short) > 2 and _CUES.has("about_loading", spaced(line))
            is_whole = is_loader or text == at.path or at.path not in self._project.codebase.modules
            yield from [line] if is_whole else _QUOTED.findall(line)


def _first_line(at: ir.Site) -> ir.Site:
    return at._replace(end_line=at.line)


def _is_remark(mention: Mention) -> bool:
    """Whether it is a comment that offers no other value for a setting, as `# dataset = "reef"` does."""
    return mention.text.lstrip().startswith("#") and not _CUES.has("about_loading", spaced(mention.text))


def _short_forms(name: str) -> list[str]:
    """Code shortens a name to one of its words, its first letters, or its initials with or without its number."""
    parts = parts_of(spaced(name))
    words = [part for part in parts if not part.isdigit()]
    initials = "".join(word[0] for word in words), "".join(part if part.isdigit() else part[0] for part in parts)
    beginnings = (word[:length] for word in words[:1] for length in (4, 5))
    forms = (*(word for word in (*words, *beginnings) if len(word) > 2), *(one for one in initials if len(one) > 1))
    return [form for form in dict.fromkeys(forms) if not _CUES.is_all_of("too_common", form)]
