"""Tells whether each script and configuration that is named is there."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from reprocheck.cues import spaced
from reprocheck.inventory import supplies
from reprocheck.inventory.documents import Standing
from reprocheck.inventory.gap import Gap, merged
from reprocheck.inventory.mentions import Mention, mentions
from reprocheck.inventory.outside_code import OutsideCode
from reprocheck.inventory.project import FILES
from reprocheck.inventory.reach import Reach
from reprocheck.inventory.stale_names import StaleNames
from reprocheck.records import Claim, ClaimKind
from reprocheck.repo.ownership import Owner
from reprocheck.repo.paths import folders_above

_FEWEST_FOR_A_PLACEHOLDER = 3


@dataclass(frozen=True)
class NamedFile:
    """A file that READMEs or programs rely on, with its most binding mention first.

    `found` has its name, and is where it is said to be if it `is_in_place`. A README that names it makes a `claim`.
    """

    mentions: tuple[Mention, ...]
    found: str | None
    is_in_place: bool
    claim: Claim | None


class Files:
    def __init__(self, reach: Reach, outside: OutsideCode) -> None:
        self._outside = outside
        self._reach = reach
        self._project = reach.project
        self._paths = reach.codebase.paths

    @cached_property
    def named(self) -> list[NamedFile]:
        """Each name once. A file counts wherever it lies, as a stale folder hides nothing."""
        by_name: dict[str, dict[object, Mention]] = defaultdict(dict)
        for mention in mentions(self._reach):
            by_name[posixpath.basename(mention.written)].setdefault((mention.at.path, mention.at.line), mention)
        return [file for name, found in by_name.items() if (file := self._judge(name, list(found.values())))]

    def _judge(self, name: str, named: list[Mention]) -> NamedFile | None:
        named.sort(key=lambda one: (not one.need, not self._is_instruction(one), bool(self._detour(one))))
        quoted = next((mention for mention in named if mention.passage), named[0])
        in_place = self._in_place(quoted)
        anywhere = (self._paths.find(mention.written, mention.at.path) for mention in named)
        found = in_place or self._by_name.get(name.lower()) or next(filter(None, anywhere), None)
        if not found:
            named = [
                mention for mention in named if not self._is_elsewhere(mention) and not self._is_placeholder(mention)
            ]
            if not named or self._is_pattern(name) or supplies.is_file_supplied(self._project, named[0].written):
                return None
        quote = next((mention.passage.quote for mention in named if mention.passage), None)
        claim = Claim.of(ClaimKind.AVAILABILITY, quote, "file", ("released",), (name,)) if quote else None
        return NamedFile(tuple(named), found, bool(in_place), claim)

    def _detour(self, mention: Mention) -> str | None:
        return self._reach.detours.before(mention.need.at if mention.need else mention.at)

    def _is_pattern(self, name: str) -> bool:
        """Whether one word of a name stands for any of several files, as in `few_shot_k.sh` or `run_dataset.sh`."""
        stem, suffix = posixpath.splitext(name.lower())
        for word in (word for word in re.finditer(r"[a-z]+", stem) if FILES.is_all_of("variable", word[0])):
            before, after = stem[: word.start()], stem[word.end() :] + suffix
            if word[0] != stem and sum(one.startswith(before) and one.endswith(after) for one in self._by_name) > 1:
                return True
        return False

    def _is_placeholder(self, mention: Mention) -> bool:
        """Whether a README's `configs/dataset.yaml` stands for each file of a folder. A `dataset.py` is just that."""
        folder, name = posixpath.split(posixpath.normpath(mention.written))
        stem, suffix = posixpath.splitext(name)
        if not mention.passage or not folder or suffix == ".py" or not FILES.is_all_of("variable", stem):
            return False
        beside = (path for path in self._paths.files if f"/{posixpath.dirname(path)}".endswith(f"/{folder}"))
        return sum(path.endswith(suffix) for path in beside) >= _FEWEST_FOR_A_PLACEHOLDER

    def _in_place(self, mention: Mention) -> str | None:
        """The file, unless the words may as well mean a namesake."""
        folders = (mention.folder, *folders_above(mention.at.path))
        exact = (posixpath.normpath(posixpath.join(folder, mention.written)) for folder in folders)
        tail = f"/{posixpath.normpath(mention.written)}"
        ending = [path for path in self._paths.named(posixpath.basename(tail)) if path.endswith(tail)]
        return next(filter(self._paths.files.__contains__, exact), ending[0] if len(ending) == 1 else None)

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """A library's file does not stand in for an absent one. We read a name only from its last space on."""
        files = (path for path in self._reach.codebase.snapshot.files[::-1])
        own = (path for path in files if self._project.ownership.of(path) is not Owner.BUNDLED)
        return {posixpath.basename(path).rpartition(" ")[2].lower(): path for path in own}

    def _is_instruction(self, mention: Mention) -> bool:
        return mention.instructs and self._project.standing[mention.at.path] is Standing.CURRENT

    def _is_elsewhere(self, mention: Mention) -> bool:
        """Whether the folder that a command enters, or that holds the file, is outside the repository."""
        near, folder = mention.at.path, posixpath.dirname(mention.written)
        entered = mention.folder.strip("./")
        if entered and not self._paths.has(entered, near) and not supplies.is_own_name(self._project, entered):
            return True
        if posixpath.normpath(posixpath.join(mention.folder or posixpath.dirname(near), folder)).startswith(".."):
            return True
        if self._is_made(posixpath.normpath(folder), near):
            return True
        top = next((part for part in folder.split("/") if part not in (".", "..")), "")
        is_absent = top and not self._paths.has(top, near) and not supplies.is_own_name(self._project, top)
        return bool(is_absent) and supplies.is_folder_supplied(self._project, top)

    def _is_made(self, folder: str, near: str) -> bool:
        """Whether an absent folder that holds this one is made by a script, or is given to a command for its output."""
        absent = (above for above in (folder, *folders_above(folder)) if above and not self._paths.has(above, near))
        return not self._output_places.isdisjoint(absent)

    @cached_property
    def _output_places(self) -> set[str]:
        commands = self._project.commands
        words = (word.rpartition("=")[2] for command in commands for word in command.arguments)
        made = {folder for command in commands for folder in command.made}
        return made.union(map(posixpath.normpath, words), *map(folders_above, made))

    @cached_property
    def absent(self) -> list[Gap]:
        """The files of one absent folder are one gap, and so are those of one document that share a doubt."""
        causes: dict[str, list[NamedFile]] = defaultdict(list)
        for file in sorted((file for file in self.named if not file.found), key=lambda file: not file.mentions[0].need):
            first = file.mentions[0]
            folder = posixpath.dirname(first.written).lstrip("./")
            causes[folder if folder and not self._paths.has(folder, first.at.path) else first.written].append(file)
        gaps = [self._gap(files) for files in causes.values()]
        gaps = merged(gaps, lambda gap: (gap.doubt, gap.at and gap.at.path) if gap.doubt else gap.name)
        return gaps + merged(self._misplaced(), lambda gap: gap.at and gap.at.path)

    def _misplaced(self) -> Iterator[Gap]:
        """The scripts that a README's command looks for in a folder that is here, while they lie in another."""
        for file in (file for file in self.named if file.found and not file.is_in_place):
            first = file.mentions[0]
            is_run = first.need and first.passage and first.written in self._scripts_run
            folder = posixpath.normpath(posixpath.join(first.folder, posixpath.dirname(first.written)))
            is_stale = is_run and "/" in posixpath.normpath(first.written) and folder in self._paths.folders
            if is_stale and not supplies.is_file_supplied(self._project, first.written):
                yield Gap(
                    name=first.written,
                    at=first.at,
                    seen=f"`{first.written}` is called for here",
                    searched=f"it is not in {folder}",
                    nearest=file.found,
                    need=first.need,
                    promises=(file.claim,) if file.claim else (),
                    caveat="the path may only be stale",
                    doubt=self._outside.source_of(folder, is_part=True, is_own=True) or self._detour(first),
                )

    @cached_property
    def _scripts_run(self) -> set[str]:
        return {command.script for command in self._project.commands if not command.module}

    def _gap(self, files: list[NamedFile]) -> Gap:
        first, *others = (mention for file in files for mention in file.mentions)
        name, folder = posixpath.basename(first.written), posixpath.dirname(first.written).lstrip("./")
        twin = self._stale_names.meant_by(first)
        is_part = bool(folder) and folder in self._paths.folders
        is_in_absent_folder = bool(folder) and not self._paths.has(folder, first.at.path)
        ends = name[0].lower(), name[-3:].lower()
        alike = get_close_matches(name, [other for other in self._by_name if (other[:1], other[-3:]) == ends], 1, 0.7)
        return Gap(
            name=first.written,
            at=first.at,
            seen=f"`{first.written}` is called for here",
            others=tuple(dict.fromkeys(other.at for other in others if other.at != first.at)),
            searched="no file in any folder has that name",
            nearest=twin or (self._by_name[alike[0]] if alike else None),
            need=first.need,
            promises=tuple(file.claim for file in files if file.claim),
            caveat="the name may only be misspelt or stale" if twin else self._why_mild(first),
            doubt=self._outside.source_of(folder, is_part=is_part, is_own=bool(twin) or not is_in_absent_folder)
            or self._outside.fetched_before(first)
            or self._detour(first),
        )

    @cached_property
    def _stale_names(self) -> StaleNames:
        return StaleNames(self._reach, self._by_name, {file.found for file in self.named if file.found})

    def _why_mild(self, mention: Mention) -> str | None:
        name = posixpath.basename(mention.written)
        if FILES.is_all_of("environment", name) or FILES.has("chore", spaced(name)):
            return "it only sets up the environment"
        return None if mention.need or self._is_instruction(mention) else "no documented command needs it"
