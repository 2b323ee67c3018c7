"""Reads a reference as an id, a web address or a path. No I/O."""

import re
from urllib.parse import unquote, urlsplit

from reprocheck.records import InputError
from reprocheck.sources.arxiv import parse_arxiv

_DOI = re.compile(r"(?:doi:\s*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_ZENODO = re.compile(r"(?:https?://)?(?:www\.)?zenodo\.org/(?:records?/|doi/10\.5281/zenodo\.)(\d+)/?(?:[?#].*)?", re.I)
_ANONYMISED = re.compile(r"(?:https?://)?anonymous\.4open\.science/(?:r|repository|status)/([\w.-]+)(?:[/?#].*)?")
_ACL_ID = r"([A-Z]\d\d-\d{4}|(?:19|20)\d\d\.[a-z0-9]+-[a-z0-9]+\.\d+)"
_ACL = re.compile(
    rf"(?:https?://)?(?:www\.)?(?:aclanthology\.org|aclweb\.org/anthology(?:/[A-Z]/[A-Z]\d\d)?)/{_ACL_ID}(v\d+)?"
    r"(?:\.pdf)?/?(?:[?#].*)?",
    re.IGNORECASE,
)
_PMC = re.compile(
    r"(?:pmcid:\s*)?PMC(\d+(?:\.\d+)?)"
    r"|(?:https?://)?(?:(?:www\.)?ncbi\.nlm\.nih\.gov/pmc|pmc\.ncbi\.nlm\.nih\.gov|(?:www\.)?europepmc\.org)"
    r"/(?:articles/(?:PMC)?|article/PMC/(?:PMC)?)(\d+(?:\.\d+)?)(?:/pdf(?:/[^?#]*)?|/)?(?:[?#].*)?",
    re.IGNORECASE,
)
_OPENREVIEW = re.compile(r"(?:https?://)?(?:www\.)?openreview\.net/(?:forum|pdf)\?(?:[^#]*&)?id=([\w-]+)(?:[&#].*)?")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_SSH = re.compile(r"git@([^:/]+):/?(.+)|(?:git\+)?(?:ssh|git)://(?:[^@/]+@)?([^:/]+)(?::\d+)?/(.+)")
# Without a scheme, a user's `some.name/code` is more likely a mistyped path than a site.
_KNOWN_HOST = re.compile(
    r"(www\.[\w.-]+|(gist\.)?github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com|huggingface\.co)/",
    re.IGNORECASE,
)
_FORGE = re.compile(
    r"(https?://)?(www\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|gitee\.com)/", re.IGNORECASE
)
_ANY_HOST = re.compile(r"([a-z0-9-]+\.)+[a-z]{2,}(/|$)", re.IGNORECASE)
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))$", re.IGNORECASE)


def parse_doi(reference: str) -> str | None:
    found = _DOI.fullmatch(unquote(reference.strip()))
    return found[1] if found else None


def zenodo_record(reference: str) -> str | None:
    doi = re.fullmatch(r"10\.5281/zenodo\.(\d+)", parse_doi(reference) or "", re.IGNORECASE)
    found = doi or _ZENODO.fullmatch(reference.strip())
    return found[1] if found else None


def anonymised_repository(reference: str) -> str | None:
    found = _ANONYMISED.fullmatch(reference.strip())
    return found[1] if found else None


def anthology_id(reference: str) -> str | None:
    """From an id of the ACL Anthology or a link to it, spelled as its files are named."""
    found = re.fullmatch(_ACL_ID, reference.strip()) or _ACL.fullmatch(reference.strip())
    if not found:
        return None
    name, *version = found.groups("")
    return (name.upper() if name[0].isalpha() else name.lower()) + "".join(version)


def pmc_id(reference: str) -> str | None:
    """`PMC123`, or `PMC123.2` where the reference names a version."""
    found = _PMC.fullmatch(reference.strip())
    return f"PMC{found[1] or found[2]}" if found else None


def openreview_id(reference: str) -> str | None:
    found = _OPENREVIEW.fullmatch(reference.strip())
    return found[1] if found else None


def names_paper(reference: str) -> bool:
    """Whether it is an id of a paper, or a link to a service that we know."""
    return any(read(reference) for read in (parse_arxiv, parse_doi, zenodo_record, anthology_id, pmc_id, openreview_id))


def is_remote(reference: str) -> bool:
    """Whether it reads as something on the network, well formed or not."""
    named = (names_paper, anonymised_repository, _SSH.fullmatch, _KNOWN_HOST.match)
    return any(read(reference) for read in named) or bool(
        _SCHEME.match(reference) and not reference.startswith("file:")
    )


def is_forge_link(reference: str) -> bool:
    """Whether it leads to a site that holds code and no papers."""
    return bool(_FORGE.match(reference) or anonymised_repository(reference)) and not reference.lower().endswith(".pdf")


def web_url(reference: str, *, any_host: bool = False) -> str | None:
    """The http(s) URL that a reference stands for, or None where it names something on this machine."""
    reference = reference.strip()
    if ssh := _SSH.fullmatch(reference):
        reference = f"https://{ssh[1] or ssh[3]}/{ssh[2] or ssh[4]}"
    elif (_ANY_HOST if any_host else _KNOWN_HOST).match(reference):
        reference = f"https://{reference}"
    if not _SCHEME.match(reference) or reference.startswith("file://"):
        return None
    return valid_url(reference.removeprefix("git+"))


def valid_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return parts.geturl()
    except ValueError:
        pass
    raise InputError("is not a valid http(s) address; check the link")


def local_path(reference: str) -> str:
    return unquote(re.sub(r"^file://(localhost)?", "", reference)) if reference.startswith("file://") else reference


def has_archive_suffix(name: str) -> bool:
    return bool(_ARCHIVE.search(name))
