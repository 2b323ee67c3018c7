"""Works out which ref or commit, and which path in it, a link names. No I/O."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from reprocheck.records import InputError
from reprocheck.sources.git_links import GitLink

_COMMIT = re.compile(r"[0-9a-fA-F]{4,64}")
_FULL_COMMIT = re.compile(r"[0-9a-fA-F]{40}|[0-9a-fA-F]{64}")


@dataclass(frozen=True)
class Revision:
    """`name` is a ref of the remote or a commit. `replaces` is the vanished branch that it stands in for."""

    name: str
    path: str = ""
    replaces: str | None = None

    @property
    def is_commit(self) -> bool:
        return bool(_COMMIT.fullmatch(self.name))

    @property
    def is_abbreviated(self) -> bool:
        return self.is_commit and not _FULL_COMMIT.fullmatch(self.name)


def choose_revision(link: GitLink, refs: Mapping[str, str]) -> Revision:
    if not link.place:
        if "HEAD" not in refs:
            raise InputError("has no default branch; add @BRANCH to name one")
        return Revision("HEAD")
    readings = _readings(link)
    shortest, rest = readings[-1]
    # A branch that is named like a commit must not be able to take that commit's place.
    if _FULL_COMMIT.fullmatch(shortest):
        return Revision(shortest.lower(), rest)
    for name, path in readings:
        for ref in (name, f"refs/tags/{name}", f"refs/heads/{name}"):
            if ref in refs:
                return Revision(ref, path)
    if _COMMIT.fullmatch(shortest):
        return Revision(shortest.lower(), rest)
    # Many papers link to /tree/master of a repository that has since renamed the branch.
    if link.is_page and shortest == "master" and "HEAD" in refs:
        return Revision("HEAD", rest, replaces=shortest)
    raise unknown_revision(link.place)


def unknown_revision(name: str) -> InputError:
    return InputError(f"has no branch, tag or commit {name!r}; check the revision, or leave it out")


def _readings(link: GitLink) -> list[tuple[str, str]]:
    """Each way to split the place into revision and path, longest revision first: both may hold slashes."""
    if not link.is_page:
        return [(link.place, "")]
    parts = link.place.split("/")
    return [("/".join(parts[:cut]), "/".join(parts[cut:])) for cut in range(len(parts), 0, -1)]
