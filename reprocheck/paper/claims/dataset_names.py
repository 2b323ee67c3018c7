"""Learns what a paper calls its datasets: first those that it calls so, and then those that it lists with them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from reprocheck.cues import Cues
from reprocheck.paper.claims.axes import Axis, axes_of, without_asides
from reprocheck.paper.layout.document import Cell, Sentence, letters

_CUES = Cues("paper/datasets")
_RESULTS = Cues("paper/results")
_COMPONENTS = Cues("paper/components")

_WORD = r"(?:[A-Z][\w+]*|[a-z]+[A-Z\d]\w*|ogb[nlg])(?:-[A-Z\d]\w*|(?<=[A-Z]{2}|b[nlg])-[a-z]+|\.[A-Za-z]{2}\b)*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,2}}(?: (?:19|20)\d\d)?"
_SEPARATOR = r",? and (?:the )?|, "
_LIST = rf"(?<![\w-]){_NAME}(?:(?:{_SEPARATOR}){_NAME}){{0,20}}(?![\w-])"
_SEVERAL = rf"(?<![\w-]){_NAME}(?:, {_NAME}){{0,20}},? and (?:the )?{_NAME}(?![\w-])"
_ONE, _MANY = r"(?i:data ?set|benchmark|corpus|database)", r"(?i:data ?sets|benchmarks|corpora|databases)"
_GOES_ON = re.compile(r" (?:aspect|class|metric)\b|(?<=-\d)\.\d")
_NAMINGS = (
    # "Sonar datasets" are a kind of data, where "the Sonar dataset" is one.
    re.compile(rf"({_LIST}) {_ONE}\b"),
    re.compile(rf"({_SEVERAL}) {_MANY}\b"),
    re.compile(rf"\b{_ONE}(?:,? (?:called|named|namely,?))? ({_WORD})(?![\w-]| [A-Z])"),
    re.compile(
        rf"\b{_MANY}(?:(?: [a-z-]+){{0,5}}(?::|,? (?:namely|i\.e\.|including),?)|,| ?[(—–]) ?(?:the )?({_SEVERAL})"
    ),
)
_ASIDE = re.compile(r" ?(?:\[[^\[\]]*\d[a-z]?\]|\((?:[^()]*\d{4}[a-z]?|\d[^()]*)\))")
_RUN_IN = re.compile(rf"(?:• ?)?({_NAME})(?::|\.$)")
_RESULTS_ON = re.compile(rf"(?i:results|performance|accuracy|comparisons?) on (?:the )?({_LIST})(?=[.:]| {_ONE}\b)")
_CAPTION_NUMBER = re.compile(r"^(?:Table|Fig\w*)\.? \w+[:.] ")
# A D with a subscript is a set that the paper derives, such as its training pairs.
_SYMBOL = re.compile(r"D(?i:train|test|val\w*|pref|sft|hard|easy|src|tgt|source|target|real|syn|aug|[a-z]|\d+k)")
_LABEL = re.compile(r"[A-Za-z][\w+.-]*(?: [A-Z\d][\w+.-]*){0,2}")


def find_dataset_names(
    sentences: Sequence[Sentence], cells: Sequence[Cell], method_names: Sequence[str]
) -> tuple[str, ...]:
    own = [sentence for sentence in sentences if sentence.is_own]
    texts = [_ASIDE.sub("", sentence.plain) for sentence in own]
    axes = list(axes_of(cells))
    names = _Names(texts, axes, method_names)
    names.add(name for text in texts for name in _called_datasets(text))
    names.add(label for axis in axes for label in axis.labels if _CUES.is_all_of("well_known", label))
    names.add(filter(_looks_coined, _run_in_headings(own)))
    first_axes = {axis.caption: axis for axis in reversed(axes) if _is_of_statistics(axis)}
    described = (name for axis in reversed(first_axes.values()) for name in axis.labels)
    names.add(name for name in described if len(name) > 2 or name.isupper())
    for members in (_members(listed) for text in texts for listed in re.findall(_SEVERAL, text)):
        names.add_alike(members if len(members) > 2 else ())
    for axis in axes:
        names.add_alike(axis.labels)
    return names.distinct()


class _Names:
    """The names so far, by their letters. A name must come up more than once, and never as an ordinary word."""

    def __init__(self, texts: Sequence[str], axes: Sequence[Axis], method_names: Sequence[str]) -> None:
        self.found: dict[str, str] = {}
        self._text = " ".join((*texts, *(label for axis in axes for label in axis.labels)))
        self._words = Counter(re.findall(r"[\w+]+(?:-\w+|\.[A-Za-z]{2}\b)*", self._text))
        self._methods = method_names
        with_ours = (axis.labels for axis in axes if any(map(self._is_ours, axis.labels)))
        self._rivals = {label for labels in with_ours for label in labels}

    def add(self, names: Iterable[str]) -> None:
        for name in dict.fromkeys(names):
            if letters(name) not in self.found and self._is_repeated(name) and self._may_be_name(name):
                self.found[letters(name)] = name

    def add_alike(self, members: Sequence[str]) -> None:
        """What is listed with datasets is one, unless the list is mostly of something else."""
        if not any(letters(name) in self.found for name in members):
            return
        plausible = [name for name in members if self._may_be_name(name) and not self._is_ordinary(name.split())]
        known = sum(letters(name) in self.found for name in plausible)
        has_method = any(method in member for member in members for method in self._methods)
        if known >= (1 if len(plausible) < 5 else 2) and 2 * len(plausible) > len(members) and not has_method:
            self.add(plausible)

    def distinct(self) -> tuple[str, ...]:
        """Without the fragments of other names, which a heading that wraps leaves behind."""
        found = self.found.values()
        fragments = {name.partition("-")[2] for name in found}
        fragments |= {word for name in found if " " in name for word in name.split() if len(word) < 3}
        return tuple(name for name in found if name not in fragments or _CUES.is_all_of("well_known", name))

    def _is_ours(self, label: str) -> bool:
        return label in self._methods[:1] or _COMPONENTS.has("our_label", label)

    def _is_repeated(self, name: str) -> bool:
        return self._text.count(name) + _CUES.is_all_of("well_known", name) > 1

    def _may_be_name(self, name: str) -> bool:
        if _CUES.is_all_of("well_known", name):
            return True
        return (
            _LABEL.fullmatch(name) is not None
            and not (name.endswith((".", "-")) or _SYMBOL.fullmatch(name) or self._is_ordinary([name]))
            and not (name in self._methods or name in self._rivals)
            and not (_RESULTS.has("names_scores", name) or _COMPONENTS.is_all_of("architectures", name))
            and not any(_CUES.is_all_of("not_a_name", word) for word in name.split() if not word.isdigit())
            and not self._begins_something_else(name)
            and not self._abbreviates_a_term(name)
        )

    def _begins_something_else(self, name: str) -> bool:
        """As in "the Aroma aspect", or "GPT-3.5" for GPT-3."""
        return any(_GOES_ON.match(self._text, found.end()) for found in re.finditer(re.escape(name), self._text))

    def _is_ordinary(self, words: Sequence[str]) -> bool:
        return all(word.istitle() and word.isalpha() and self._words[word.lower()] for word in words)

    def _abbreviates_a_term(self, name: str) -> bool:
        """As in "domain generalization (DG)", where the paper also has "DG methods"."""
        if not (name.isupper() and name.isalpha() and f" ({name}" in self._text):
            return False
        words = r"\b" + r"[a-z]*[ -]".join(name.lower()) + r"[a-z]*"
        is_spelled_out = re.search(rf"(?i:{words}) \({name}s?\)", self._text)
        is_a_kind = re.search(rf"\b{name}(?:s|[ -](?:methods?|tasks?|models?|problems?|approach\w*))\b", self._text)
        return bool(is_spelled_out and is_a_kind)


def _called_datasets(text: str) -> Iterator[str]:
    for known in _CUES.pattern("well_known").finditer(text):
        is_part = re.match(r"-[A-Z\d]", text[known.end() :]) or text[: known.start()].endswith("-")
        if not is_part and (not known[0].islower() or "-" in known[0]):
            yield known[0]
    for found in (found for naming in (*_NAMINGS, _RESULTS_ON) for found in naming.finditer(text)):
        # The first word of a sentence has a capital, whatever it is.
        opening = _CAPTION_NUMBER.sub("", text)
        yield from (name for name in _members(found[1]) if _looks_coined(name) or not opening.startswith(name))


def _members(listed: str) -> list[str]:
    """Without the "The" or "On" that begins a sentence."""
    parted = (member.partition(" ") for member in re.split(_SEPARATOR, listed))
    return [
        rest if rest and _CUES.is_all_of("not_a_name", first) else first + gap + rest for first, gap, rest in parted
    ]


def _run_in_headings(sentences: Sequence[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        title = sentence.section.title
        is_of_data = _CUES.has("data_noun", title) and not re.search(r"\band\b|[&,]", title)
        if is_of_data and (heading := _RUN_IN.match(without_asides(sentence.plain))) and len(heading[1]) > 2:
            yield heading[1]


def _is_of_statistics(axis: Axis) -> bool:
    """Whether a table describes the paper's datasets, and these labels are not what it counts."""
    title = axis.caption[:100]
    if not _CUES.has("statistics_caption", title) or _CUES.has("others_data", title):
        return False
    counts, counts_across = (any(_CUES.is_all_of("counted", one) for one in side) for side in axis[1:])
    return counts_across and not counts


def _looks_coined(name: str) -> bool:
    return re.search(r"\w[A-Z\d]|-[A-Z\d]", name) is not None
