"""Reads a web address as a place in a git repository. No I/O."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from reprocheck.sources.links import has_archive_suffix

_VIEW = r"(?:tree|blob|commits?|releases/tag)"
# GitLab's form comes first, since its groups nest and one of them may be called "tree".
_PAGES = (
    re.compile(rf"(?P<repository>.+?)/-/{_VIEW}/(?P<place>.+)"),
    re.compile(rf"(?P<repository>(?:/[^/@]+){{2,}}?)/{_VIEW}/(?P<place>.+)"),
)
_BITBUCKET_PAGE = re.compile(r"(?P<repository>/[^/@]+/[^/@]+)/src/(?P<place>.+)")
_GITHUB_TAB = re.compile(r"(/[^/]+/[^/]+)/(?:issues|pulls|releases|tags|wiki)")
_AT_REVISION = re.compile(r"(.*?[^/])@(.+)")


@dataclass(frozen=True)
class GitLink:
    """A remote and a place in it. On a page link, the revision and the path after it are still joined by slashes."""

    remote: str
    place: str = ""
    is_page: bool = False


def names_archive(url: str) -> bool:
    return has_archive_suffix(urlsplit(url).path) and not git_link(url).is_page


def git_link(url: str) -> GitLink:
    parts = urlsplit(url)
    host = re.sub(r"^www\.(?=github\.com$)", "", parts.netloc)
    site, path = f"{parts.scheme}://{host}", parts.path.rstrip("/")
    for form in (_BITBUCKET_PAGE,) if parts.hostname == "bitbucket.org" else _PAGES:
        if page := form.fullmatch(path):
            return GitLink(site + page["repository"], unquote(page["place"]), is_page=True)
    if host == "github.com" and (tab := _GITHUB_TAB.fullmatch(path)):
        return GitLink(site + tab[1])
    if pinned := _AT_REVISION.fullmatch(path):
        return GitLink(site + pinned[1], unquote(pinned[2]))
    return GitLink(site + path)
