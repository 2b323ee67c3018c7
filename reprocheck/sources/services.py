"""The services that papers and code come from: where each is, and how gently it asks to be used."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from reprocheck.sources.arxiv import EXPORT_URL


@dataclass(frozen=True)
class Manners:
    """`seconds` pass between requests, and a host is left alone after `refusals` answers of 403 in a row.

    On most hosts one 403 may mean one closed file. With no `refusals`, it never means more.
    """

    seconds: float = 0.25
    refusals: int | None = 3
    one_connection: bool = False


@dataclass(frozen=True)
class Service:
    """`variable` names a mirror, which is treated as the service is."""

    home: str
    variable: str
    manners: Manners

    @property
    def url(self) -> str:
        return (os.environ.get(self.variable) or self.home).rstrip("/")


ARXIV = Service(EXPORT_URL, "REPROCHECK_ARXIV_URL", Manners(3, refusals=1, one_connection=True))
OPENREVIEW = Service("https://openreview.net", "REPROCHECK_OPENREVIEW_URL", Manners(1, refusals=1))
ANTHOLOGY = Service("https://aclanthology.org", "REPROCHECK_ACL_URL", Manners(1, refusals=1))
PMC = Service("https://pmc-oa-opendata.s3.amazonaws.com", "REPROCHECK_PMC_URL", Manners())
ZENODO = Service("https://zenodo.org", "REPROCHECK_ZENODO_URL", Manners(1))
# It allows 350 requests in 15 minutes, and answers 403 where one repository's download is switched off.
ANONYMISER = Service("https://anonymous.4open.science", "REPROCHECK_ANONYMOUS_URL", Manners(2.6, refusals=None))
SEMANTIC_SCHOLAR = Service("https://api.semanticscholar.org/graph/v1", "REPROCHECK_SEMANTIC_SCHOLAR_URL", Manners(1))
OPENALEX = Service("https://api.openalex.org", "REPROCHECK_OPENALEX_URL", Manners(0.15))

_SERVICES = (ARXIV, OPENREVIEW, ANTHOLOGY, ANONYMISER, ZENODO, SEMANTIC_SCHOLAR, PMC, OPENALEX)
_DOMAINS = {"arxiv.org": ARXIV.manners, "biorxiv.org": Manners(1, refusals=1), "medrxiv.org": Manners(1, refusals=1)}


def host_of(url: str) -> str:
    """With its port, and without credentials."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()


def manners_of(host: str) -> Manners:
    served = (service.manners for service in _SERVICES if host in (host_of(service.url), host_of(service.home)))
    within = (manners for domain, manners in _DOMAINS.items() if f".{host}".endswith(f".{domain}"))
    return next(served, None) or next(within, Manners())
