"""Decides what a reference names, and fetches it into a temporary folder.

What a local folder does not need (git, archives and the web) is imported on use.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TYPE_CHECKING, Self

from reprocheck.records import InputError, NoSuchPathError
from reprocheck.records.readiness import Resolves
from reprocheck.sources.credentials import without_credentials
from reprocheck.sources.git_links import GitLink, git_link, names_archive
from reprocheck.sources.guard import HostGuard
from reprocheck.sources.head import head_commit, is_bare_repository
from reprocheck.sources.limits import Limits
from reprocheck.sources.links import (
    anonymised_repository,
    local_path,
    names_paper,
    parse_doi,
    web_url,
    zenodo_record,
)
from reprocheck.sources.origin import origin_of
from reprocheck.sources.pdf import PinnedPdf, pin_pdf
from reprocheck.sources.services import ARXIV, host_of
from reprocheck.sources.snapshot import Snapshot, take_snapshot

if TYPE_CHECKING:
    from reprocheck.sources.deposits import Deposits
    from reprocheck.sources.pacing import Pacer
    from reprocheck.sources.papers import Papers
    from reprocheck.sources.web import Web

_LINK_SECONDS = 10


class Retrieval:
    """Fetches papers and repositories. What it fetched stays on disk until the `with` block ends.

    `arxiv_url` names a mirror of arXiv, as does the variable REPROCHECK_ARXIV_URL. `trusted_hosts` are private
    servers, each written `host` or `host:port` as in its links, to which a paper's link may lead all the same.
    Retrievals with the same `run` stop together when a host refuses one of them.
    """

    def __init__(
        self,
        offline: bool = False,
        *,
        limits: Limits | None = None,
        arxiv_url: str | None = None,
        trusted_hosts: Collection[str] = (),
        run: str = "",
    ) -> None:
        self.commands: list[str] = []
        self._offline = offline
        self._limits = limits or Limits()
        self._arxiv_url = (arxiv_url or ARXIV.url).rstrip("/")
        self._run = run or os.urandom(8).hex()
        self._guard = HostGuard(trusted_hosts)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        self._folder = self._cleanup.enter_context(TemporaryDirectory(prefix="reprocheck-", ignore_cleanup_errors=True))
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def paper(self, reference: str, *, is_untrusted: bool = False) -> PinnedPdf:
        """The PDF at a path, a link or an id. A link that `is_untrusted` must lead to a public server."""
        with _failures_of(reference):
            path = _path(reference)
            if not os.path.lexists(path) and (remote := reference if names_paper(reference) else web_url(reference)):
                return self._papers().download(remote, is_untrusted=is_untrusted)
            return pin_pdf(path)

    def repository(self, reference: str, *, from_paper: bool = False) -> Snapshot:
        """The files of a folder, a git repository or an archive. A link `from_paper` must lead to a public server."""
        with _failures_of(reference):
            if from_paper or not os.path.lexists(_path(reference)):
                if number := zenodo_record(reference):
                    return self._deposits().zenodo_code(number)
                if name := anonymised_repository(reference):
                    return self._deposits().anonymised(name)
                if parse_doi(reference):
                    raise InputError("is a DOI that is not Zenodo's; give a link to the code itself, or a local copy")
            if from_paper:
                if url := web_url(reference, any_host=True):
                    return self._remote_repository(url, self._guard)
                raise InputError("the paper's link is not an http(s) address; give the repository yourself")
            path = _path(reference)
            if not os.path.lexists(path) and (url := web_url(reference)):
                return self._remote_repository(url, guard=None)
            return self._local_repository(path, as_git=reference.startswith("file://"))

    def resolves(self, url: str) -> Resolves:
        """Whether a link is alive. It is `NO` only when a public server answers 404 or 410."""
        with suppress(InputError):
            status = replace(self._web(self._guard), seconds=min(self._limits.seconds, _LINK_SECONDS)).status(url)
            return {200: Resolves.YES, 404: Resolves.NO, 410: Resolves.NO}.get(status, Resolves.NOT_CHECKED)
        return Resolves.NOT_CHECKED

    def head_of(self, reference: str, *, from_paper: bool = False) -> str | None:
        """The commit that a link to a git repository means now. None for any other link, or when we cannot ask."""
        from reprocheck.sources.clone import list_refs
        from reprocheck.sources.git import Git
        from reprocheck.sources.revision import choose_revision

        with suppress(InputError, OSError):
            url = None if self._offline else web_url(reference, any_host=from_paper)
            if url and not (names_archive(url) or zenodo_record(url) or anonymised_repository(url) or parse_doi(url)):
                link = git_link(url)
                git = Git(
                    self._scratch(), self._limits, self.commands, self._guard if from_paper else None, self._pacer()
                )
                refs = list_refs(git, link.remote)
                wanted = choose_revision(link, refs).name
                return refs.get(wanted, wanted)
        return None

    def _papers(self) -> "Papers":
        web = self._web()
        from reprocheck.sources.papers import Papers

        return Papers(web, self._scratch, self._limits, self._arxiv_url, self._guard.trusted_hosts)

    def _deposits(self) -> "Deposits":
        web = self._web()
        from reprocheck.sources.deposits import Deposits

        return Deposits(web, self._scratch(), self._limits)

    def _local_repository(self, path: Path, *, as_git: bool) -> Snapshot:
        if path.is_file():
            from reprocheck.sources.archive import unpack

            return unpack(path, self._scratch(), self._limits)
        folder, revision = _folder_and_revision(path)
        is_work_tree = (folder / ".git").exists()
        if (is_work_tree and (revision or as_git)) or (not is_work_tree and is_bare_repository(folder)):
            from reprocheck.sources.clone import clone, list_refs
            from reprocheck.sources.git import Git

            git = Git(self._scratch(), self._limits, self.commands)
            snapshot = clone(git, GitLink(folder.as_uri(), revision), list_refs(git, folder.as_uri()))
        elif revision:
            raise InputError(f"the folder is not a git repository, so it has no revisions; leave out @{revision}")
        else:
            snapshot = take_snapshot(folder, commit=head_commit(folder))
        return replace(snapshot, origin=origin_of(folder, snapshot))

    def _remote_repository(self, url: str, guard: HostGuard | None) -> Snapshot:
        from reprocheck.sources.archive import unpack
        from reprocheck.sources.clone import clone, list_refs
        from reprocheck.sources.git import Git, GitError

        web = self._web(guard)
        if not names_archive(url):
            link = git_link(url)
            git = Git(self._scratch(), self._limits, self.commands, guard, web.pacer)
            refs: dict[str, str] = {}
            with suppress(GitError):
                refs = list_refs(git, link.remote)
            if refs:
                return clone(git, link, refs)
            # From git's answer, a moved or empty repository cannot be told from a page or a download.
            if remote := web.find_git_remote(link.remote):
                return clone(git, GitLink(remote, link.place, link.is_page), list_refs(git, remote))
        scratch = self._scratch()
        web.download(url, scratch / "download", self._limits.transfer_bytes)
        return unpack(scratch / "download", scratch, self._limits, url=without_credentials(url))

    def _web(self, guard: HostGuard | None = None) -> "Web":
        """A client for the web. Raises `InputError` offline."""
        if self._offline:
            raise InputError("cannot be fetched offline; give a local copy, or leave out --offline")
        from reprocheck.sources.web import Web

        return Web(self._limits.seconds, guard, self._pacer())

    def _pacer(self) -> "Pacer":
        from reprocheck.sources.pacing import Pacer

        return Pacer(self._run, Path(self._folder), {host_of(self._arxiv_url): ARXIV.rate_limit})

    def _scratch(self) -> Path:
        return Path(mkdtemp(dir=self._folder)).resolve()


def local_name(reference: str) -> str:
    """A local reference, with any revision, in a form that means the same from any folder."""
    return str(_path(reference).absolute())


def _path(reference: str) -> Path:
    # Path("") is the current folder, which an empty cell of a manifest does not mean.
    if not reference.strip() or "\0" in local_path(reference):
        raise InputError("is not a usable name; give a path or a link")
    return Path(os.path.expanduser(local_path(reference)))  # noqa: PTH111 (Path.expanduser fails on "~draft.pdf")


def _folder_and_revision(path: Path) -> tuple[Path, str]:
    """Split `folder@revision`, where either half may hold an @ of its own."""
    text = str(path)
    for cut in (len(text), *(index for index in range(len(text) - 1, 0, -1) if text[index] == "@")):
        if Path(text[:cut]).is_dir():
            return Path(text[:cut]).resolve(), text[cut + 1 :]
    raise NoSuchPathError("no such file or folder; give a folder, a zip or tar archive, or a git URL")


@contextmanager
def _failures_of(reference: str) -> Iterator[None]:
    """Make any failure one printable line that starts with the reference, which may be a stranger's text."""
    try:
        yield
    except (InputError, OSError) as error:
        cause = (
            f"{error.strerror}; check the path, its permissions and the disk" if isinstance(error, OSError) else error
        )
        line = f"{without_credentials(reference)[:300] or repr(reference)}: {cause}"
        kind = type(error) if isinstance(error, NoSuchPathError) else InputError
        raise kind("".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)) from error
